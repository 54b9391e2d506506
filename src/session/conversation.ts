import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { locateTranscript, readRecentTurns } from "../hosts/read.ts";
import { tornNotice } from "../base/words.ts";
import { outputFile, type SessionKey } from "../store/layout.ts";
import { readRecords } from "../store/read.ts";
import type { Turn } from "../transcript/model.ts";
import { viewRecord, viewTurns } from "./turns/view_records.ts";
import { isDemoSession, type OutputRecord } from "../turn/records.ts";
import type { SessionView } from "./types.ts";
import { isShowable } from "./stored.ts";

const SUBAGENT_NOTICE = "This is a subagent's own transcript. Its prompts came from the main " +
  "agent, not from you, and its replies went back to that agent.";

/** How much of a session to read. */
export interface Reading {
  env: Env;
  /** How many turns, from the end. */
  count: number;
  /** Include system messages. */
  system: boolean;
}

/** Which session, and where its files are. */
export interface Located extends SessionKey {
  cwd: string | null;
  transcript: string | null;
}

/** The last turns of a transcript, or why there are none. */
type Transcript = { turns: Turn[]; more: boolean } | { missing: string };

async function readTranscript(at: Located, count: number): Promise<Transcript> {
  const { host, session, transcript } = at;
  if (isDemoSession(session)) return { missing: "This is a demo: no agent stands behind it." };
  const rest = "so only the stored replies show, without your messages or the agent's steps.";
  if (!transcript) return { missing: `This agent named no transcript, ${rest}` };
  try {
    const path = locateTranscript(host, transcript);
    // A pipe or a device in its place would never end.
    if (!Deno.statSync(path).isFile) throw new Deno.errors.NotFound();
    return await readRecentTurns(path, { host, session, count });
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

async function assemble(
  { host, session, cwd }: Omit<Located, "transcript">,
  transcript: Transcript,
  { env, count, system }: Reading,
): Promise<SessionView> {
  const { settings } = await loadSettings(env, cwd);
  const stored = readRecords<OutputRecord>(outputFile(stateDir(env), { host, session }));
  const records = stored.records.filter(isShowable);
  const torn = stored.torn + stored.records.length - records.length;
  const options = { ...settings, system };
  const head = { host, session, cwd, emojis: settings.emojis };
  const notices = torn ? [tornNotice(torn)] : [];
  if ("turns" in transcript && transcript.turns.length) {
    const turns = viewTurns(transcript.turns, records, options);
    const more = transcript.more || turns.length > count;
    return { ...head, turns: turns.slice(-count), more, notices };
  }
  if ("missing" in transcript) notices.unshift(transcript.missing, ...unstoredNotice(settings));
  const turns = records.slice(-count).map((record) => viewRecord(record, options));
  return { ...head, turns, more: records.length > count, notices };
}

/** The end of a session that the store knows: its transcript if that is there, else its records. */
export async function viewSession(at: Located, reading: Reading): Promise<SessionView> {
  return await assemble(at, await readTranscript(at, reading.count), reading);
}

/** The end of the session in a transcript file. Throws if the file cannot be read. */
export async function viewFile(path: string, reading: Reading): Promise<SessionView> {
  const { info, turns, more } = await readRecentTurns(path, { count: reading.count });
  const at = { host: info.host, session: info.id, cwd: info.cwd };
  const view = await assemble(at, { turns, more }, reading);
  if (info.subagent) view.notices.unshift(SUBAGENT_NOTICE);
  return view;
}
