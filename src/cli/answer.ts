import { isAgentShell } from "../answer/agent_shell.ts";
import { logAnswer } from "../answer/claim.ts";
import { approvalOf, composeAnswer, MAX_ANSWER, unanswered } from "../answer/compose.ts";
import { MisfitError, parseAnswer } from "../answer/parse.ts";
import { type Outcome, REFUSALS } from "../answer/refusal.ts";
import { type Answer, sendAnswer, whyNotSend } from "../answer/send.ts";
import { stripControls } from "../card/controls.ts";
import { plainLine } from "../card/plain.ts";
import type { Card, Question } from "../card/types.ts";
import { allRegistrations } from "../install/detect.ts";
import type { Row } from "../session/types.ts";
import { hostName } from "../transcript/model.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, printJson } from "./output.ts";
import { sessionNamed } from "./session_name.ts";

/** An answer in words, and the questions that it leaves open. */
interface Composed {
  text: string;
  left: Question[];
}

function compose(card: Card | null, { flags, positionals: [, ...typed] }: Args): Composed {
  const questions = card?.questions ?? [];
  const approval = flags.action ? approvalOf(card?.action ?? null) : "";
  if (approval === null) throw new UsageError("This card has no action for the agent to carry out");
  try {
    const draft = parseAnswer(questions, typed);
    draft.words = [approval, draft.words, flags.text].filter(Boolean).join("\n\n");
    return { text: composeAnswer(questions, draft), left: unanswered(questions, draft) };
  } catch (error) {
    if (!(error instanceof MisfitError)) throw error;
    throw new UsageError(`${error.message}. To send words just as they are, use --text`);
  }
}

/** Without `--card`, the open card may be newer than the one that the user has read. */
function needsConfirming({ flags }: Args): boolean {
  return !flags.yes && !flags.card && Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}

function confirmSending(row: Row, text: string): boolean {
  note(`To: ${row.title} (${hostName(row.host)}, in ${row.folder})\nIt says: ${row.summary}\n`);
  note(`${text}\n`);
  return confirm("Send this?");
}

/** The first Ctrl+C withdraws the answer. A second one ends the process as usual. */
async function sendUntilInterrupted(answer: Answer): Promise<Outcome> {
  const interrupted = new AbortController();
  const stopListening = (): void => Deno.removeSignalListener("SIGINT", onInterrupt);
  function onInterrupt(): void {
    stopListening();
    interrupted.abort();
  }
  Deno.addSignalListener("SIGINT", onInterrupt);
  return await sendAnswer(Deno.env, answer, interrupted.signal).finally(stopListening);
}

async function send(answer: Answer, row: Row, args: Args): Promise<Outcome> {
  async function refuse(outcome: Outcome): Promise<Outcome> {
    await logAnswer(Deno.env, answer, { outcome, chars: answer.text.length });
    return outcome;
  }
  const hosts = allRegistrations().map(({ registration }) => registration);
  if (await isAgentShell(Deno.env, hosts)) return await refuse("agent-shell");
  if (needsConfirming(args)) {
    const refusal = await whyNotSend(Deno.env, answer);
    if (refusal) return await refuse(refusal);
    if (!confirmSending(row, answer.text)) return await refuse("cancelled");
  }
  return await sendUntilInterrupted(answer);
}

/** For a session that cannot be reached, the user is left the words and the way back in. */
function report(row: Row, outcome: Outcome, text: string): void {
  if (outcome === "sent") return print(stripControls(`Sent to ${row.title}:\n\n${text}`));
  note(`${outcome === "unconfirmed" ? "Not confirmed" : "Not sent"}. ${REFUSALS[outcome]}`);
  if (
    !text || !["closed", "maybe-left", "no-route", "not-listening", "host-error"].includes(outcome)
  ) return;
  if (row.resume && (outcome === "closed" || row.closed !== false)) {
    note(`If its window is closed, run: ${row.resume}`);
  }
  note("Your answer, to paste there:\n");
  print(text);
}

async function run(args: Args): Promise<number> {
  const { flags, positionals: [name, ...typed] } = args;
  if (!name) throw new UsageError("Name the session, then the answer, as in: answer shop 1B");
  if (!flags.action && ![...typed, flags.text ?? ""].join("").trim()) {
    throw new UsageError(`Give the answer after the session, as in: answer shop 1B "2: tomorrow"`);
  }
  const row = await sessionNamed(name);
  const { host, session, open } = row;
  const card = typeof flags.card === "string" ? flags.card : open?.id ?? null;
  // Without its card, an answer has no words, and is sure to be refused.
  const isOpen = open?.id === card;
  const { text, left } = isOpen ? compose(open.card, args) : { text: "", left: [] };
  if (isOpen && !text) throw new UsageError("That answer is empty");
  if (text.length > MAX_ANSWER) {
    throw new UsageError(`An answer can have ${MAX_ANSWER} characters; put the rest in a file`);
  }
  if (!flags.json) {
    for (const { number, text } of left) note(`Not answered: ${number}. ${plainLine(text)}`);
  }
  const outcome = await send({ host, session, card: isOpen ? card : null, text }, row, args);
  const sent = outcome === "sent";
  if (flags.json) {
    const message = sent ? null : REFUSALS[outcome];
    const numbers = left.map(({ number }) => number);
    printJson({ sent, outcome, message, host, session, card, text, unanswered: numbers });
  } else report(row, outcome, text);
  return sent ? 0 : 1;
}

/** `plain-speak answer`. */
export const command: Command = {
  usage: "answer SESSION ANSWER... [OPTIONS]",
  help: `Sends an answer to a running Claude Code, Codex or OpenCode, as your own words.
1B picks option B of question 1, and 1AC picks two. Where the options have
numbers, write 1.2. "3: some words" answers question 3. Anything else is sent
as it is. Exits 0 once the agent has taken it, and 1 if it has not.

  --action     Tell it to carry out the card's action, such as Commit locally
  --text TEXT  Words in which nothing is taken for an option
  --card ID    Refuse unless this card is the open one: open.id in inbox --json
  --yes        Send without asking first, as --card also does
  --json       The outcome as one JSON object`,
  example: `answer shop 1B 2A "3: use the staging key"`,
  options: {
    action: { type: "boolean" },
    text: { type: "string" },
    card: { type: "string" },
    yes: { type: "boolean" },
    json: { type: "boolean" },
  },
  maxPositionals: Infinity,
  run,
};
