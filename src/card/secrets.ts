// Tells an address that grants access from one that only points somewhere.

const MIN_RANDOM_CHARS = 12;
const WORD = /^(?:[a-z]{0,20}(?:[A-Z][a-z]{2,20})*|[A-Z]{1,12})\d{0,4}$|^\d{1,13}$/;
const UNSPEAKABLE = /[^aeiouy\d]{6}/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether a value is made of something other than words, dates and small numbers. */
function looksRandom(value: string): boolean {
  if (value.length < MIN_RANDOM_CHARS) return false;
  const pieces = value.split(/[^a-z\d]+/i);
  const odd = pieces.filter((piece) => !WORD.test(piece) || UNSPEAKABLE.test(piece));
  return odd.join("").length >= MIN_RANDOM_CHARS || UUID.test(value);
}

/** Passwords and some keys are too short for their shape to give them away. */
const PASSWORD = /:\/\/[^\s/?#:]*:[^\s/?#]*@|(?:passw(?:or)?d|pwd|secret)=[^\s&]/i;
const SHORT_KEY =
  /(?:token|api.?key|\bsig|signature)=[^&]|[?&_-]key=[a-z_-]{0,20}\d|\b(?:otp|pin|code)=\d{6}/i;
/** Tokens that are known by their first letters, wherever they stand. */
const TOKEN =
  /\b(?:eyJ[\w-]{8,200}\.eyJ|gh[pousr]_\w{20}|github_pat_|glpat-|xox[abpr]-|[sr]k_live_)/;
/** Whoever has one of these addresses can post or deploy. */
const HOOKS = [
  /^(?:[\w-]+\.){0,3}(?:web)?hooks?\.[^/]+\/.*[\dA-Z]/,
  /^(?:\w+\.)?discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/./i,
  /^[^/]+\/(?:file\/)?bot\d+:/i,
  /^(?:outlook\.office(?:365)?\.com\/webhook|maker\.ifttt\.com\/.*\bkey|hc-ping\.com)\/./i,
  /^api\.vercel\.com\/v\d+\/integrations\/deploy\/./i,
  /^[\w.-]+\.(?:infura\.io|alchemy\.com|alchemyapi\.io)\/v\d\/[\w-]{16}/i,
];
/** Every path with a secret has one of these. The cheap test spares compiling the other patterns. */
const SIGNS =
  "@ hook bot ifttt hc-ping vercel infura alchemy token key secret reset magic invit verif confirm"
    .split(
      " ",
    );
/** A path is full of harmless ids, so one counts only after such a word. */
const BEFORE_A_SECRET =
  /(?:hooks?(?:-test)?|token|key|secret|reset(?:.password)?|magic(?:.?link)?|invites?|verify|confirm)$/i;
/** These show a hook's settings or its manual, and grant nothing. */
const ABOUT_HOOKS = /^(?:dashboard|docs|console|developers?)\./i;

function hasSecretInPath(address: string): boolean {
  if (!SIGNS.some((sign) => address.toLowerCase().includes(sign))) return false;
  const [host = "", ...segments] = address.split("/");
  if (host.includes("@") && looksRandom(host.split("@")[0]!)) return true;
  if (ABOUT_HOOKS.test(host)) return false;
  // Ids may stand between the word and the secret, as in /webhooks/123/SECRET.
  let isNamed = false;
  for (const segment of segments) {
    if (isNamed && looksRandom(segment)) return true;
    isNamed = BEFORE_A_SECRET.test(segment) || (isNamed && /\d|^(?:incoming|catch)$/.test(segment));
  }
  return HOOKS.some((hook) => hook.test(address));
}

/** Whether a text holds a password or a known kind of token. */
export function holdsCredential(text: string): boolean {
  return PASSWORD.test(text) || TOKEN.test(text);
}

/** A password that a sentence spells out, and the keys that have no random look. */
const SPELLED_OUT = /\bpass(?:word|code)(?: is)?[:*]{0,3} (?:`|\S{0,40}\d)|\bAKIA[A-Z\d]{16}/i;
const MIN_KEY_CHARS = 20;

/** Whether a passage holds something like a secret, in its addresses or beside them. */
export function holdsSecret(text: string): boolean {
  const values = text.match(/(?<==)[\w.~+/-]+/g) ?? [];
  // Both cases and a digit tell a key from a commit's id and from a name in code.
  const keys = text.replace(/:\/\/\S+/g, "").split(/[^a-z\d]+/i).filter((word) =>
    word.length >= MIN_KEY_CHARS && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word))
  );
  return holdsCredential(text) || SPELLED_OUT.test(text) || [...values, ...keys].some(looksRandom);
}

/** Whether an address may go on a card: it leads somewhere, and holds nothing like a secret. */
export function isEligible(url: string): boolean {
  if (!/^(?:https?:\/\/[^/?#]|omniscio:\/*[^/])/i.test(url)) return false;
  // Decoded, since one address may carry another as a parameter.
  const decoded = url.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(+`0x${hex}`));
  if (holdsCredential(decoded) || (decoded.includes("=") && SHORT_KEY.test(decoded))) return false;
  return decoded.split(/https?:\/\/|omniscio:\/*/i).every((address) => {
    const [path = "", ...parameters] = address.split(/[?#&]/);
    return !hasSecretInPath(path) && !parameters.some(looksRandom);
  });
}
