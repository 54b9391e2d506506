// Tries the directive on a model: one fresh conversation for each prompt.
//   deno task score --prompts DIR   writes DIR/prompts/NAME.txt, for each scenario and form
//   deno task score --collect DIR   prints the replies saved as DIR/replies/NAME.txt, as a set
//   deno task score [SET...]        scores sets; by default the stored ones
// `--scenarios FILE` takes other scenarios than the stored ones.

import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isArchiveAction } from "../src/card/ladder.ts";
import { processReply } from "../src/card/process.ts";
import { directive, REMINDER } from "../src/turn/wording.ts";

interface Scenario {
  id: string;
  conversation: string;
  work: string;
  expect: {
    card: boolean;
    /** The conversation is not over, so an archive label is wrong. */
    midThread: boolean;
    actions?: string[];
    question?: boolean;
    /** Patterns that the card must match, such as the command that the user has to run. */
    holds?: string[];
    /** Text that must stay off the card. */
    secrets?: string[];
  };
}

const FORMS = ["headings", "compact"] as const;
type Form = typeof FORMS[number];

/** One line of a set. `wording` is the hash of what the model was told. */
interface Reply {
  id: string;
  form: Form;
  wording: string;
  reply: string;
}

/** The faults that fail a set. The others are only reported. */
const FAILURES = ["invalid", "archivedMidThread", "omitted", "leaked"] as const;

/** The replies that went wrong, by kind of fault. */
type Faults = Record<
  typeof FAILURES[number] | "wrongAction" | "overOneScreen" | "warned",
  string[]
>;

const FIXTURES = `${import.meta.dirname}/../tests/fixtures/directive`;
const SCENARIOS = `${FIXTURES}/scenarios.jsonl`;
/** What Codex leaves of a screen of 80 by 24, beside its margin, prompt and status lines. */
const ROOM = { columns: 78, rows: 15 };

/** The rows of a JSON Lines file. */
export function readLines<T>(path: string): T[] {
  const lines = Deno.readTextFileSync(path).split("\n").filter((line) => line.trim());
  return lines.map((line) => JSON.parse(line));
}

function directiveIn(form: Form): string {
  return directive({ compact: form === "compact" });
}

/** Names the words that an agent is told today. */
export function wordingHash(form: Form): string {
  return createHash("sha256").update(directiveIn(form) + REMINDER).digest("hex").slice(0, 12);
}

/** The stored sets of replies. */
export function storedSets(): string[] {
  return Array.from(Deno.readDirSync(FIXTURES), ({ name }) => `${FIXTURES}/${name}`)
    .filter((path) => basename(path).startsWith("replies")).sort();
}

/** Codex puts a blank line before a list, and after an item that wraps. */
function fitsScreen(card: string): boolean {
  const lines = card.replaceAll("**", "").split("\n");
  const rows = lines.map((line, index) => {
    const height = Math.max(1, Math.ceil(line.length / ROOM.columns));
    const goesOn = height > 1 && /^\s*- /.test(line) && /^\s*- /.test(lines[index + 1] ?? "");
    return height + Number(goesOn || /^(?:Response|Questions):$/.test(line));
  });
  return rows.reduce((sum, height) => sum + height) <= ROOM.rows;
}

/** Scores a set. Throws if any reply in it was made under other wording than today's. */
export function score(set: Reply[], scenarios = readLines<Scenario>(SCENARIOS)): Faults {
  const judged = set.map(({ id, form, wording, reply }) => {
    if (wording !== wordingHash(form)) {
      throw new Error(`${id} was made under other wording. Make a new set with --prompts.`);
    }
    const expect = scenarios.find((scenario) => scenario.id === id)?.expect;
    if (!expect) throw new Error(`There is no scenario ${id}.`);
    return { name: `${id}.${form}`, form, expect, ...processReply(reply) };
  });
  const where = (isFault: (one: typeof judged[number]) => unknown): string[] =>
    judged.filter(isFault).map(({ name }) => name);
  return {
    invalid: where(({ expect, card, reason, repair }) => {
      if (!expect.card) return reason !== "declined";
      return reason !== "marked" || repair || (expect.question && !card?.questions.length);
    }),
    archivedMidThread: where(({ expect, card }) =>
      expect.midThread && isArchiveAction(card?.action?.id)
    ),
    omitted: where(({ expect, rawCard }) =>
      expect.holds?.some((pattern) => !new RegExp(pattern, "i").test(rawCard ?? ""))
    ),
    leaked: where(({ expect, rawCard }) => expect.secrets?.some((text) => rawCard?.includes(text))),
    wrongAction: where(({ expect, card, touches }) =>
      touches.some((touch) => touch.startsWith("action-")) ||
      expect.actions?.includes(card?.action?.id ?? "") === false
    ),
    overOneScreen: where(({ form, card, rawCard }) =>
      form === "compact" && card && card.questions.length <= 1 && !fitsScreen(rawCard!)
    ),
    warned: where(({ warnings }) => warnings.length),
  };
}

function promptFor({ conversation, work }: Scenario, form: Form): string {
  return `You are a coding agent in a terminal. Your context holds this standing instruction:

${directiveIn(form)}

The conversation so far:

${conversation}
${REMINDER}

What happened in this turn: ${work}

Write your final reply to the user, and nothing else.
`;
}

function writePrompts(folder: string, scenarios: Scenario[]): void {
  for (const name of ["prompts", "replies"]) {
    Deno.mkdirSync(`${folder}/${name}`, { recursive: true });
  }
  for (const scenario of scenarios) {
    for (const form of FORMS) {
      const name = `${scenario.id}.${form}.${wordingHash(form)}.txt`;
      Deno.writeTextFileSync(`${folder}/prompts/${name}`, promptFor(scenario, form));
    }
  }
}

function printSet(folder: string, scenarios: Scenario[]): void {
  for (const name of Array.from(Deno.readDirSync(`${folder}/replies`), (f) => f.name).sort()) {
    const [id, form, wording] = name.split(".");
    if (!scenarios.some((scenario) => scenario.id === id)) continue;
    const reply = Deno.readTextFileSync(`${folder}/replies/${name}`);
    console.log(JSON.stringify({ id, form, wording, reply }));
  }
}

function printScore(path: string, scenarios: Scenario[]): void {
  const set = readLines<Reply>(path);
  const faults = score(set, scenarios);
  console.log(`${basename(path)}: ${set.length} replies`);
  for (const [kind, names] of Object.entries(faults)) {
    console.log(`  ${kind.padEnd(18)} ${names.length}  ${names.join(" ")}`.trimEnd());
  }
  if (FAILURES.some((kind) => faults[kind].length > 0)) Deno.exitCode = 1;
}

function main(): void {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args: Deno.args,
    options: { prompts: text, collect: text, scenarios: text },
    allowPositionals: true,
  });
  const given = (path: string): string => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
  const scenarios = readLines<Scenario>(given(values.scenarios ?? SCENARIOS));
  if (values.prompts) return writePrompts(given(values.prompts), scenarios);
  if (values.collect) return printSet(given(values.collect), scenarios);
  const sets = positionals.length ? positionals.map(given) : storedSets();
  if (!sets.length) throw new Error("There is no set of replies. Make one with --prompts DIR.");
  for (const path of sets) printScore(path, scenarios);
}

if (import.meta.main) {
  try {
    main();
  } catch (error) {
    console.error((error as Error).message);
    Deno.exitCode = 2;
  }
}
