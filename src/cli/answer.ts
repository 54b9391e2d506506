import { isAgentShell } from "../answer/agent_shell.ts";
import { logAnswer } from "../answer/claim.ts";
import { type Outcome, type Refusal, REFUSALS } from "../answer/refusal.ts";
import { type Answer, sendAnswer, whyNotSend } from "../answer/send.ts";
import { stripControls } from "../card/controls.ts";
import { plainLine } from "../card/plain.ts";
import { allRegistrations } from "../install/detect.ts";
import { plainScreen } from "../render/terminal.ts";
import type { Request, Row } from "../session/types.ts";
import { hostName } from "../transcript/model.ts";
import { compose, type Composed, readTyped, type Typed } from "./answer_input.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, printJson, useColour } from "./output.ts";
import { sessionNamed } from "./session_name.ts";

/** After these, the user may want to paste the answer into the agent's window. */
const UNREACHABLE: readonly Outcome[] = [
  "closed",
  "maybe-left",
  "no-route",
  "not-set-up",
  "not-listening",
  "after-esc",
  "host-error",
];

function isAtTerminal(): boolean {
  return Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}

async function confirmSending(
  row: Row,
  request: Request | undefined,
  { shown }: Composed,
): Promise<boolean> {
  note(`To: ${row.title} (${hostName(row.host)}, in ${row.folder})`);
  if (request?.dialog) {
    const { requestText } = await import("../render/request_text.ts");
    const screen = plainScreen(useColour());
    print(requestText(request, { screen, draw: plainLine }));
  } else {
    note(`It says: ${request?.summary ?? row.summary}`);
    if (row.mode) note(`It will run this in ${row.mode} mode, like your last message.`);
  }
  note(`\n${shown}\n`);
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

/** The id of the request that an answer without `--card` is for. */
function defaultRequestId({ request, openCard }: Row): string | null {
  return request?.dialog ? request.id : openCard?.id ?? request?.id ?? null;
}

/** Why the command itself refuses to send, or `null` if it does not. */
async function ownRefusal(row: Row, card: string | null, typed: Typed): Promise<Refusal | null> {
  const hosts = allRegistrations().map(({ registration }) => registration);
  if (await isAgentShell(Deno.env, hosts)) return "agent-shell";
  if (card !== null || row.closed) return null;
  if (row.queued.length) return "several-open";
  return typed.decision ? "nothing-to-approve" : row.running ? "busy" : null;
}

function report(row: Row, outcome: Outcome, { shown, input }: Composed): void {
  const mode = row.mode && !row.request?.dialog ? `, in ${row.mode} mode` : "";
  if (outcome === "sent") return print(stripControls(`Sent to ${row.title}${mode}:\n\n${shown}`));
  note(`${outcome === "unconfirmed" ? "Not confirmed" : "Not sent"}. ${REFUSALS[outcome]}`);
  if (!shown || input.decision || !UNREACHABLE.includes(outcome)) return;
  if (row.resume && (outcome === "closed" || row.closed !== false)) {
    note(`If its window is closed, run: ${row.resume}`);
  }
  note("Your answer, to paste there:\n");
  print(shown);
}

async function run(args: Args): Promise<number> {
  const { flags, positionals: [name] } = args;
  if (!name) throw new UsageError("Name the session, then the answer, as in: answer shop 1B");
  const typed = await readTyped(args);
  if (typed.decision === "allow" && !flags.card && !isAtTerminal()) {
    throw new UsageError("Outside a terminal, --allow needs --card ID: open.id in inbox --json");
  }
  const row = await sessionNamed(name);
  const { host, session } = row;
  const card = typeof flags.card === "string" ? flags.card : defaultRequestId(row);
  const request = [row.request, ...row.queued].find((each) => each?.id === card) ?? undefined;
  const composed = compose({ row, card, request }, typed);
  if (!flags.json) {
    for (const { number, text } of composed.unanswered) {
      note(`Not answered: ${number}. ${plainLine(text)}`);
    }
  }

  const answer = { host, session, card, ...composed.input };
  let refusal = await ownRefusal(row, card, typed) ?? composed.refusal;
  // Without --card, the open request may be newer than the one that the user has read.
  if (!refusal && !flags.yes && !flags.card && isAtTerminal()) {
    refusal = await whyNotSend(Deno.env, answer) ??
      (await confirmSending(row, request, composed) ? null : "cancelled");
  }
  if (refusal) await logAnswer(Deno.env, answer, { outcome: refusal, chars: answer.text.length });
  const outcome = refusal ?? await sendUntilInterrupted(answer);

  const sent = outcome === "sent";
  if (flags.json) {
    const message = sent ? null : REFUSALS[outcome];
    const text = typed.decision ? answer.text : composed.shown;
    const unanswered = composed.unanswered.map(({ number }) => number);
    printJson({ sent, outcome, message, host, session, card, text, unanswered });
  } else report(row, outcome, composed);
  return sent ? 0 : 1;
}

/** `plain-speak answer`. */
export const command: Command = {
  usage: "answer SESSION [ANSWER...] [OPTIONS]",
  help: `Answers what a running agent is waiting for: a card, a question, a plan or a
permission. Words also continue a session that has stopped.

1B picks option B of question 1, and 1AC picks two. Where the options have
numbers, write 1.2. "3: some words" answers question 3. Anything else is sent
as it is. At a terminal, it shows what it will send and asks first.
Exits 0 if the agent has taken the answer, and 1 if it has not.

  --action     Tell the agent to carry out the card's action, such as Commit locally
  --allow      Allow a step once, or approve a plan. A script must also give --card
  --deny       Deny a step, or send a plan back. Give your reason with --text
  --text TEXT  Words in which nothing is read as an option. - reads them from stdin
  --card ID    Answer only this request: open.id in inbox --json. Does not ask first
  --yes        Do not ask first
  --json       Print the outcome as one JSON object`,
  example: `answer shop 1B 2A "3: use the staging key"`,
  options: {
    action: { type: "boolean" },
    allow: { type: "boolean" },
    deny: { type: "boolean" },
    text: { type: "string" },
    card: { type: "string" },
    yes: { type: "boolean" },
    json: { type: "boolean" },
  },
  maxPositionals: Infinity,
  run,
};
