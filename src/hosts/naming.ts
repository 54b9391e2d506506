// Finds a session's title. The inbox does this for every live session, so only the ends of a
// transcript are read. Neither function throws, so a bad transcript cannot break the inbox.

import { tryStat } from "../base/files.ts";
import { textOf } from "../base/json.ts";
import type { HostId } from "../transcript/model.ts";
import { READERS } from "./readers.ts";

/** A session and where its host keeps it. */
interface SessionPlace {
  host: HostId;
  session: string;
  transcript: string | null;
}

const MAX_CHARS = 500;

function asLine(text: unknown): string | null {
  return textOf(text)?.trim().slice(0, MAX_CHARS).replace(/\s+/g, " ") || null;
}

/** The name that the user or the host gave a session, on one line. It is not yet safe to print. */
export async function readSessionName(place: SessionPlace): Promise<string | null> {
  const { host, session, transcript } = place;
  if (!transcript) return null;
  const { store, sessionName } = READERS[host];
  try {
    if (!store) return asLine(sessionName?.(transcript, session));
    if (!tryStat(transcript)?.isFile) return null;
    const { readDatabaseName } = await import("./shared/transcript/database.ts");
    return asLine(readDatabaseName(transcript, session));
  } catch {
    return null;
  }
}

/** The start of the user's first prompt in a session, on one line. It is not yet safe to print. */
export async function readPromptStart(place: SessionPlace): Promise<string | null> {
  const { host, session, transcript } = place;
  if (!transcript || !tryStat(transcript)?.isFile) return null;
  try {
    const { readFirstPrompt } = await import("./read.ts");
    return asLine(await readFirstPrompt(transcript, { host, session }));
  } catch {
    return null;
  }
}
