// Unsent answers. They are kept in the browser's storage, so they survive a reload and a restart
// of the server.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Draft } from "../../answer/compose.ts";
import { parseJson } from "../../base/json.ts";
import type { Row } from "../../session/types.ts";

const KEPT_MS = 7 * 24 * 60 * 60_000;
const PREFIX = "draft ";

/** The state of one request's form. */
export interface SavedDraft {
  draft: Draft;
  /** The draft as the words that it sends. */
  text: string;
  /** Whether `text` also approves the card's action. */
  withAction?: boolean;
  /** The "Pick several" switches that the user has set, by question position. */
  several?: Record<number, boolean>;
  /** When it was last edited or sent, in epoch milliseconds. */
  at: number;
  /** Send was pressed, and it is not known whether the answer arrived. */
  tried?: boolean;
  copied?: boolean;
  /** The answer arrived. Only the picked options are kept, to mark them on the answered card. */
  isSent?: boolean;
}

/** The keys of the drafts that this tab is sending. */
export const sending: Set<string> = new Set();

/** A copy of the browser's storage, and its replacement where storage is full or forbidden. */
const drafts = new Map<string, SavedDraft>();
const listeners = new Set<() => void>();

/** The storage key of the draft for one of a session's requests. */
export function draftKey({ host, session }: Row, request: string): string {
  return `${PREFIX}${host} ${encodeURIComponent(session.toWellFormed())} ${request}`;
}

function cache(key: string, saved: SavedDraft | null): void {
  if (saved) drafts.set(key, saved);
  else drafts.delete(key);
  listeners.forEach((listener) => listener());
}

/** Saves a draft, or deletes it if `saved` is `null`. */
export function saveDraft(key: string, saved: SavedDraft | null): void {
  cache(key, saved);
  try {
    if (saved) localStorage.setItem(key, JSON.stringify(saved));
    else localStorage.removeItem(key);
  } catch {
    // The draft lasts as long as this tab.
  }
}

/** The draft with this key as it is now, which may be newer than the last render. */
export function readDraft(key: string): SavedDraft | undefined {
  return drafts.get(key);
}

/** Records that a draft has reached the agent, and deletes its words. */
export function markSent(key: string): void {
  const picks = Object.entries(drafts.get(key)?.draft.choices ?? {})
    .map(([position, { options }]) => [position, { options, words: "" }]);
  const draft = { choices: Object.fromEntries(picks), words: "" };
  saveDraft(key, { draft, text: "", at: Date.now(), isSent: true });
}

/** A session's drafts by key. The caller is rendered again when one changes, in any tab. */
export function useDrafts(row: Row): Map<string, SavedDraft> {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    const listener = (): void => setChanges((count) => count + 1);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return new Map([...drafts].filter(([key]) => key.startsWith(draftKey(row, ""))));
}

/** Loads the stored drafts, deletes those older than a week, and follows changes by other tabs. */
export function loadDrafts(): void {
  const load = (key: string | null): void => {
    if (!key?.startsWith(PREFIX)) return;
    const saved = parseJson(localStorage.getItem(key) ?? "") as SavedDraft | null;
    if (saved && Date.now() - saved.at < KEPT_MS) cache(key, saved);
    else saveDraft(key, null);
  };
  try {
    Object.keys(localStorage).forEach(load);
    addEventListener("storage", ({ key }) => load(key));
  } catch {
    // This browser forbids storage.
  }
}
