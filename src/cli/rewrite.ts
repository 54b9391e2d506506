import { loadSettings } from "../config/load.ts";
import { stateDir, userSettingsFile } from "../config/paths.ts";
import { readSessions } from "../hosts/read.ts";
import { type Endpoint, resolveEndpoint } from "../rewrite/endpoint.ts";
import { Failure } from "../rewrite/failure.ts";
import {
  findReplies,
  readConversations,
  readStored,
  type Reply,
  skipReason,
} from "../rewrite/replies.ts";
import { cardText, failureText, skipText, summaryText, turnName } from "../rewrite/report.ts";
import { type Rewrite, rewriteReply, type Run } from "../rewrite/rewrite.ts";
import { sortRecords } from "../rewrite/save.ts";
import { fittingId } from "../session/find.ts";
import type { SessionKey } from "../store/layout.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, printJson, progress } from "./output.ts";
import { findOne, onlyOne } from "./session_name.ts";

type Flags = Args["flags"];

async function findEndpoint(): Promise<Endpoint> {
  const { settings, problems, broken } = await loadSettings(Deno.env, Deno.cwd());
  if (broken) throw new UsageError(broken);
  problems.forEach((problem) => note(problem));
  const endpoint = settings.rewrite
    ? resolveEndpoint(settings.rewrite, Deno.env)
    : "rewrite is off, since it sends the conversation to a model. To switch it on, add " +
      '"rewrite": { "baseUrl": "http://localhost:11434/v1", "model": "qwen3:32b" } to ' +
      userSettingsFile(Deno.env);
  if (typeof endpoint === "string") throw new UsageError(endpoint);
  return endpoint;
}

/** The id behind a name. A session that no hook has seen is looked for in the file. */
async function idOf(name: string, path: string): Promise<string> {
  const known = await findOne(name);
  if (known || path === "-") return known?.session ?? name;
  const keys = new Map<string, SessionKey>();
  for await (const { info } of readSessions(path, { lean: true })) {
    if (!info.subagent) keys.set(info.id, { host: info.host, session: info.id });
  }
  return onlyOne(name, fittingId(name, [...keys.values()]))?.session ?? name;
}

/** The first Ctrl+C cancels the current call and keeps finished cards. A second one exits. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  Deno.addSignalListener("SIGINT", () => {
    if (stop.signal.aborted) Deno.exit(130);
    stop.abort(new Failure("stopped; run again to go on", { outcome: "cancelled", endsRun: true }));
  });
  return stop.signal;
}

function reportSkip(reason: string, flags: Flags): void {
  if (flags.all) return;
  if (flags.json) printJson({ outcome: "skipped", reason, card: null });
  note(skipText(reason));
}

function report(reply: Reply, rewrite: Rewrite, flags: Flags): void {
  const [card, failure] = [cardText(reply, rewrite), failureText(reply, rewrite)];
  if (flags.json) printJson({ ...rewrite.decision, card: rewrite.result?.card ?? null });
  else if (card) print(flags.all ? `# ${turnName(reply)}\n\n${card}\n` : card);
  if (failure) note(failure);
}

/** Rewrites replies until one fails in a way that the rest would. Returns how many got no card. */
async function rewriteEach(replies: Reply[], run: Run, flags: Flags): Promise<number> {
  const done: Rewrite[] = [];
  let left = replies.length;
  for (const [index, reply] of replies.entries()) {
    progress(`Card ${index + 1} of ${replies.length}, from ${run.endpoint.host}…`);
    const rewrite = await rewriteReply(reply, run).finally(() => progress(""));
    if (typeof rewrite === "string") {
      left--;
      reportSkip(rewrite, flags);
      continue;
    }
    done.push(rewrite);
    report(reply, rewrite, flags);
    if (rewrite.result) left--;
    else if (rewrite.failure?.options.endsRun) break;
  }
  if (done.length) note(summaryText(done, { left }));
  else if (flags.all) note("No turn lacks a card.");
  if (done.some(({ result }) => result)) {
    const unstored = replies.some(({ conversation }) => conversation.settings.output === "off");
    if (run.dryRun) {
      note("This was a dry run. No card was stored, but the cost counts toward the daily cap.");
    } else if (unstored) {
      note('Your "output" setting is "off", so the card was printed and not stored.');
    }
  }
  return left;
}

export const command: Command = {
  usage: "rewrite FILE [--all] [--session ID] [--dry-run] [--json]",
  help: `Has an outside model write the card for a transcript's last turn, if it lacks one. This
sends the conversation's text to the endpoint under "rewrite" in your own settings, and is off
until you name one. Exits 1 if a card is still missing, or the daily cap is reached.

  --all         Every turn that lacks a card. Stop it and run it again without paying twice
  --session ID  Only this session, if the file holds several. Give its title or the start of its id
  --dry-run     Print the card without storing it. The model is still called, and paid
  --json        Print each decision, with its card, on one line`,
  example: "rewrite session.jsonl --all",
  options: {
    all: { type: "boolean" },
    session: { type: "string" },
    "dry-run": { type: "boolean" },
    json: { type: "boolean" },
  },
  maxPositionals: 1,
  async run({ flags, positionals: [path] }) {
    if (!path) throw new UsageError("Name a transcript, as in: plain-speak rewrite session.jsonl");
    const endpoint = await findEndpoint();
    const naming = typeof flags.session === "string" ? idOf(flags.session, path) : undefined;
    const found = await Promise.resolve(naming)
      .then((session) => readConversations(path, { env: Deno.env, session }))
      .catch((error) => (error as Error).message);
    if (typeof found === "string") throw new UsageError(found);

    const root = stateDir(Deno.env);
    const sessions = (flags.all ? found : found.slice(-1)).map((conversation) => {
      const known = readStored(root, conversation.info);
      const replies = findReplies(conversation, known);
      const wanted = replies.filter((reply) =>
        flags.all ? !skipReason(reply, known) : reply.index === conversation.turns.length - 1
      );
      if (!wanted.length) reportSkip("no-reply", flags);
      return { wanted, newest: replies.at(-1), output: conversation.settings.output };
    });
    const run = { root, endpoint, stop: stopSignal(), dryRun: Boolean(flags["dry-run"]) };
    const left = await rewriteEach(sessions.flatMap(({ wanted }) => wanted), run, flags);
    for (const { newest, output } of run.dryRun ? [] : sessions) {
      if (newest) await sortRecords(root, newest.record, output);
    }
    return left ? 1 : 0;
  },
};
