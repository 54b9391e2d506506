// Recognises secrets in text and in links. Alerts and the links carried to a card share this one
// definition. A false match only keeps a line in the reply, so the rules prefer to match.

import { urlsIn } from "./urls.ts";

const MIN_RANDOM_CHARS = 12;
const WORD = /^(?:[a-z]{0,20}(?:[A-Z][a-z]{2,20})*|[A-Z]{1,12})\d{0,4}$|^\d{1,13}$/;
const CONSONANT_RUN = /[^aeiouy\d]{6}/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether a value is made of something other than words, dates and small numbers. */
function looksRandom(value: string): boolean {
  if (value.length < MIN_RANDOM_CHARS) return false;
  const pieces = value.split(/[^a-z\d]+/i);
  const odd = pieces.filter((piece) => !WORD.test(piece) || CONSONANT_RUN.test(piece));
  return odd.join("").length >= MIN_RANDOM_CHARS || UUID.test(value);
}

/** A password in an address, as in `postgres://me:hunter2@db` or `?password=hunter2`. */
const URL_PASSWORD = /:\/\/[^\s/?#:]*:[^\s/?#]*@|(?:passw(?:or)?d|pwd|secret)=[^\s&]/i;
/** Query parameters that hold a key even when the value is too short to look random. */
const KEY_PARAMETER =
  /(?:token|api.?key|\bsig|signature)=[^&]|[?&_-]key=[a-z_-]{0,20}\d|\b(?:otp|pin|code)=\d{6}/i;
/** Keys and tokens that are recognised by their prefix. */
const PREFIXED_TOKEN = new RegExp(
  String.raw`\b(?:eyJ[\w-]{8,200}\.eyJ|gh[pousr]_\w|github_pat_|glpat-|xox[abpr]-|whsec_|` +
    String.raw`[sr]k_(?:live|test)_|sk-[\w-]{16}|A[KS]IA[A-Z\d]{16}|PRIVATE KEY-)`,
);
/** Anyone who has one of these addresses can post or deploy. */
const WEBHOOKS = [
  /^(?:[\w-]+\.){0,3}(?:web)?hooks?\.[^/]+\/.*[\dA-Z]/,
  /^(?:\w+\.)?discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/./i,
  /^[^/]+\/(?:file\/)?bot\d+:/i,
  /^(?:outlook\.office(?:365)?\.com\/webhook|maker\.ifttt\.com\/.*\bkey|hc-ping\.com|ntfy\.sh)\/./i,
  /^api\.vercel\.com\/v\d+\/integrations\/deploy\/./i,
  /^[\w.-]+\.(?:infura\.io|alchemy\.com|alchemyapi\.io)\/v\d\/[\w-]{16}/i,
];
/** Every path with a secret matches this. Testing it first avoids compiling the other patterns. */
const SECRET_PATH_HINT =
  /@|hook|bot|ifttt|hc-ping|ntfy|vercel|infura|alchemy|token|key|secret|reset|magic|invit|verif|confirm/i;
/** Paths are full of harmless ids, so a random segment counts only after one of these words. */
const SECRET_PATH_WORD =
  /(?:hooks?(?:-test)?|token|key|secret|reset(?:.password)?|magic(?:.?link)?|invites?|verify|confirm)$/i;
/** Whatever follows one of these segments signs a user in, however short it is. */
const SIGN_IN_PATH = /\/(?:reset.?password|password.?reset|magic.?link)\/[^/]/i;
/** These hosts show a webhook's settings or its manual, which grant no access. */
const DOCUMENTATION_HOST = /^(?:dashboard|docs|console|developers?)\./i;

/** `address` has no scheme and no query. */
function hasSecretInPath(address: string): boolean {
  if (!SECRET_PATH_HINT.test(address)) return false;
  const [host = "", ...segments] = address.split("/");
  if (host.includes("@") && looksRandom(host.split("@")[0]!)) return true;
  if (DOCUMENTATION_HOST.test(host)) return false;
  // Ids may come between the word and the secret, as in /webhooks/123/SECRET.
  let followsWord = false;
  for (const segment of segments) {
    if (followsWord && looksRandom(segment)) return true;
    const isId = /\d|^(?:incoming|catch)$/.test(segment);
    followsWord = SECRET_PATH_WORD.test(segment) || (followsWord && isId);
  }
  return SIGN_IN_PATH.test(address) || WEBHOOKS.some((webhook) => webhook.test(address));
}

function isSecretAddress(url: string): boolean {
  // One address may hold another as an encoded parameter.
  const decoded = url.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(+`0x${hex}`));
  if (URL_PASSWORD.test(decoded) || PREFIXED_TOKEN.test(decoded)) return true;
  if (decoded.includes("=") && KEY_PARAMETER.test(decoded)) return true;
  return decoded.split(/https?:\/\/|omniscio:\/*/i).some((address) => {
    const [path = "", ...parameters] = address.split(/[?#&]/);
    return hasSecretInPath(path) || [...parameters, ...path.split("=").slice(1)].some(looksRandom);
  });
}

/** Whether a link may be copied to a card: it has a host or a target, and holds no secret. */
export function isEligible(url: string): boolean {
  return /^(?:https?:\/\/[^/?#]|omniscio:\/*[^/])/i.test(url) && !isSecretAddress(url);
}

/** Names of credentials whose value can be any word. */
const PASSWORD = String.raw`(?:\b(?:pass ?(?:word|phrase|code)s?|passwd|pwd|passwort|kennwort|` +
  String
    .raw`wachtwoord|contraseña|senha|mot de passe|hasło)|пароль|密码|密碼|パスワード|비밀번호)(?![a-z])`;
/** Names of the other credentials. */
const CREDENTIAL = String.raw`(?:\b(?:tokens?|secrets?|credentials?|creds|(?:seed|recovery) ` +
  String.raw`phrase|(?:api|access|private|signing|encryption|licen[cs]e|master|admin) ?keys?|` +
  String
    .raw`(?:access|recovery|backup|security|verification|one.time|2fa) codes?)\b|密钥|トークン)`;
/** Words that name a credential only when a value comes right after them. */
const AMBIGUOUS = String.raw`\b(?:key|pass|pw|pin|otp|cvv|login|auth|authorization|bearer|cookie)`;
/** Words after "password" that continue the sentence and so are not its value. */
const NOT_A_VALUE = "(?:and|or|in|on|at|of|for|from|with|that|when|before|after|must|should|can|" +
  "will|resets?|forms?|fields?|pages?|rules?|checks?|managers?|polic(?:y|ies)|hash(?:es|ing)?)";
/** A word in quotation marks or backticks, or a word that has a digit. */
const LITERAL = String.raw`(?:[\x60"'“‘«「]\S|(?=\S{4})\S{0,40}\d)`;

/** Every match of the patterns below contains this. Testing it first avoids compiling them. */
const NAME_HINT = `${PASSWORD}|${CREDENTIAL}|${AMBIGUOUS}| -u| --user`;

const NAMED_VALUES = [
  // "Database password: swordfish", "the token for staging is abc", "set the secret to abc"
  String
    .raw`(?:${PASSWORD}|${CREDENTIAL})[^.!?]{0,60}?(?:[:=：→是は]|\s(?:is|are|was|to|[-–—>]+)\s)\s*\S`,
  // "log in with password swordfish", "--password swordfish"
  String.raw`${PASSWORD}[\s,(]*(?!${NOT_A_VALUE}\b)[^\s.,;!?()]`,
  // "use swordfish as the password", "swordfish is your new token"
  String.raw`\s(?:as|is) (?:the|your|my|its|a) (?:\S+ ){0,2}(?:${PASSWORD}|${CREDENTIAL})`,
  // "API key `abc`", "PIN 4821", "the key is 12ab"
  String.raw`(?:${CREDENTIAL}|${AMBIGUOUS})(?: is| to)?[\s(]+${LITERAL}`,
  // "DB_PASS=abc", "Login: admin / swordfish"
  String.raw`${AMBIGUOUS}["'\x60]?\s?[:=]\s*\S`,
  // "curl -u admin:swordfish", "mysql -u root -pswordfish"
  String.raw`\s(?:-u|--user) ?[^\s:]{1,60}(?::| -p ?)\S`,
];

/** Whether a text names a credential and gives what may be its value. */
function namesValue(text: string): boolean {
  // Names in code, such as DB_PASSWORD and apiKey, are split into words. Bold marks are dropped.
  const words = text.replaceAll("*", "").replace(/[_\s]+/g, " ");
  return [words, words.replace(/(?<=[a-z])(?=[A-Z])/g, " ")]
    .filter((spelling) => new RegExp(NAME_HINT, "i").test(spelling))
    .some((spelling) => NAMED_VALUES.some((source) => new RegExp(source, "i").test(spelling)));
}

const COMMIT_ID = /\bcommit:? `?[\da-f]{7,40}\b/gi;
const LONG_VALUE = /[\w+/-]{20,}/g;
const ASSIGNED_VALUE = /(?<==)[\w.~+/-]+/g;

/** Whether a text has a value that looks like a generated key. */
function hasRandomValue(text: string): boolean {
  const long = text.replace(COMMIT_ID, "").match(LONG_VALUE) ?? [];
  return long.some((value) => /\d/.test(value) && looksRandom(value)) ||
    (text.match(ASSIGNED_VALUE) ?? []).some(looksRandom);
}

/** Whether a text holds what may be a password, a key, a token or a link that grants access. */
export function holdsSecret(text: string): boolean {
  if (URL_PASSWORD.test(text) || PREFIXED_TOKEN.test(text)) return true;
  const urls = urlsIn(text);
  if (!urls.every(isEligible)) return true;
  // The remaining links are safe, and the ids in them must not be taken for keys.
  const prose = urls.reduce((rest, url) => rest.replace(url, "link"), text);
  const paths = prose.split(/[\s`"'<>()]+/).filter((word) => word.includes("/"));
  return paths.some(isSecretAddress) || namesValue(prose) || hasRandomValue(prose);
}
