// The part of the page's address after the #.

import type { SessionKey } from "../store/layout.ts";
import { isHostId } from "../transcript/model.ts";

/** The address of the recap. */
export const RECAP_HASH = "#recap";

/** One reply in a session, by the ids of its record and its turn. */
export interface ReplyAddress {
  id: string;
  turn: string;
}

/** The address of a session, or of one of its replies. */
export function hashOf({ host, session }: SessionKey, reply?: ReplyAddress): string {
  const parts = [host, session, ...reply ? [reply.id, reply.turn] : []];
  return `#${parts.map((part) => encodeURIComponent(part.toWellFormed())).join("/")}`;
}

/** Reverses {@linkcode hashOf}. Returns `null` if the address cannot name a session. */
export function parseHash(hash: string): { key: SessionKey; reply?: ReplyAddress } | null {
  try {
    const [host = "", session, id, turn = ""] = hash.slice(1).split("/").map(decodeURIComponent);
    if (!isHostId(host) || !session) return null;
    return { key: { host, session }, reply: id ? { id, turn } : undefined };
  } catch {
    return null;
  }
}
