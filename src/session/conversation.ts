// Combines a session's transcript and stored records into what `show` and the page display.

import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { locateTranscript, readRecentTurns, type RecentTurns } from "../hosts/read.ts";
import { tornNotice } from "../base/words.ts";
import { outputFile, type SessionKey } from "../store/layout.ts";
import { readRecords } from "../store/read.ts";
import { readState } from "../store/sessions.ts";
import { viewRecord, viewTurns } from "./turns/view_records.ts";
import { isDemoSession, type OutputRecord } from "../turn/records.ts";
import type { SessionView } from "./types.ts";
import { isShowable } from "./stored.ts";

const SUBAGENT_NOTICE = "This is a subagent's own transcript. Its prompts came from the main " +
  "agent, not from you, and its replies went back to that agent.";

/** How much of a session to read. */
export interface ConversationOptions {
  env: Env;
  /** How many turns, from the end. */
  count: number;
  /** Include system messages. */
  system: boolean;
}

/** Which session, and where its files are. */
export interface SessionLocation extends SessionKey {
  cwd: string | null;
  transcript: string | null;
}

/** The last turns of a transcript, or a notice that says why there are none. */
type Transcript = RecentTurns | { missing: string };

const RESTARTED_NOTICE = "The start of the agent's transcript is gone, so the earlier turns show " +
  "only their stored replies.";

async function readTranscript(
  at: SessionLocation,
  { env, count }: ConversationOptions,
): Promise<Transcript> {
  const { host, session, transcript } = at;
  if (isDemoSession(session)) return { missing: "This is a demo, so no agent is running." };
  const rest = "so only the stored replies show, without your messages or the agent's steps.";
  if (!transcript) return { missing: `This agent did not say where its transcript is, ${rest}` };
  try {
    const path = locateTranscript(host, transcript);
    // Reading a pipe or a device would never end.
    if (!Deno.statSync(path).isFile) throw new Deno.errors.NotFound();
    const rewoundTo = readState(stateDir(env), at).activity?.rewound?.to;
    return await readRecentTurns(path, { host, session, count, rewoundTo });
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "is gone" : "cannot be read";
    return { missing: `The agent's transcript ${cause}, ${rest}` };
  }
}

function unstoredNotice({ output }: Settings): string[] {
  if (output === "full") return [];
  const kept = output === "card" ? "only cards are" : "no text is";
  return [`Your "output" setting is "${output}", so ${kept} stored.`];
}

/** The stored replies that are older than the transcript, which was deleted and started again. */
function recordsBefore({ info, more }: RecentTurns, records: OutputRecord[]): OutputRecord[] {
  const began = Date.parse(info.began ?? "");
  return more ? [] : records.filter(({ ts }) => Date.parse(ts) < began);
}

async function assemble(
  { host, session, cwd }: Omit<SessionLocation, "transcript">,
  transcript: Transcript,
  { env, count, system }: ConversationOptions,
): Promise<SessionView> {
  const { settings } = await loadSettings(env, cwd);
  const stored = readRecords<OutputRecord>(outputFile(stateDir(env), { host, session }));
  const records = stored.records.filter(isShowable);
  const torn = stored.torn + stored.records.length - records.length;
  const options = { ...settings, system };
  const head = { host, session, cwd, emojis: settings.emojis };
  const notices = torn ? [tornNotice(torn)] : [];
  if ("missing" in transcript || !(transcript.turns.length || transcript.info.hasUndoneTurns)) {
    if ("missing" in transcript) notices.unshift(transcript.missing, ...unstoredNotice(settings));
    const turns = records.slice(-count).map((record) => viewRecord(record, options));
    return { ...head, turns, more: records.length > count, notices };
  }
  const recent = transcript.turns.length ? viewTurns(transcript.turns, records, options) : [];
  const earlier = recordsBefore(transcript, records)
    .filter(({ id }) => !recent.some(({ record }) => record === id));
  if (earlier.length && recent.length < count) notices.unshift(RESTARTED_NOTICE);
  const turns = [...earlier.slice(-count).map((record) => viewRecord(record, options)), ...recent];
  const more = transcript.more || earlier.length + recent.length > count;
  return { ...head, turns: turns.slice(-count), more, notices };
}

/** The last turns of a stored session, from its transcript if that exists, else its records. */
export async function viewSession(
  at: SessionLocation,
  options: ConversationOptions,
): Promise<SessionView> {
  return await assemble(at, await readTranscript(at, options), options);
}

/** The last turns of the session in a transcript file. Throws if the file cannot be read. */
export async function viewFile(path: string, options: ConversationOptions): Promise<SessionView> {
  const transcript = await readRecentTurns(path, { count: options.count });
  const { host, id: session, cwd, subagent } = transcript.info;
  const view = await assemble({ host, session, cwd }, transcript, options);
  if (subagent) view.notices.unshift(SUBAGENT_NOTICE);
  return view;
}
