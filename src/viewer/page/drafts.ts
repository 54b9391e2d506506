// Half-made answers. The browser keeps them, so they outlast a reload and the server itself.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Draft } from "../../answer/compose.ts";
import { parseJson } from "../../base/json.ts";
import type { Row } from "../../session/types.ts";

const KEPT_MS = 7 * 24 * 60 * 60_000;
const PREFIX = "draft ";

/** A draft, with what is needed to show it once its card has gone. */
export interface Kept {
  draft: Draft;
  /** The draft in words. */
  text: string;
  /** Whether `text` also approves the card's action. */
  withAction?: boolean;
  /** When it last changed, in epoch milliseconds. */
  at: number;
  /** Why it was not sent, if that was tried. */
  failure?: string;
  /** Send was pressed, so after a reload it may well have arrived. */
  tried?: boolean;
  copied?: boolean;
}

/** The drafts that this tab is sending. */
export const sending: Set<string> = new Set();

/** Stands in for the browser's storage too, where that is full or forbidden. */
const drafts = new Map<string, Kept>();
const listeners = new Set<() => void>();

function sessionPrefix({ host, session }: Row): string {
  return `${PREFIX}${host} ${encodeURIComponent(session.toWellFormed())} `;
}

/** What a card's draft is kept under. */
export function draftKey(row: Row, card: string): string {
  return sessionPrefix(row) + card;
}

function remember(key: string, kept: Kept | null): void {
  if (kept) drafts.set(key, kept);
  else drafts.delete(key);
  listeners.forEach((listener) => listener());
}

/** Keeps a draft, or with `null` drops it. */
export function keep(key: string, kept: Kept | null): void {
  remember(key, kept);
  try {
    if (kept) localStorage.setItem(key, JSON.stringify(kept));
    else localStorage.removeItem(key);
  } catch {
    // It lasts as long as this tab.
  }
}

/** The draft under a key, as it is at this moment. */
export function keptUnder(key: string): Kept | undefined {
  return drafts.get(key);
}

/** A session's drafts by key. The caller is drawn again when any changes, in any tab. */
export function useDrafts(row: Row): Map<string, Kept> {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    const listener = (): void => setChanges((count) => count + 1);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return new Map([...drafts].filter(([key]) => key.startsWith(sessionPrefix(row))));
}

/** Reads the drafts that the browser has kept, and follows those of other tabs. */
export function loadDrafts(): void {
  const load = (key: string | null): void => {
    if (!key?.startsWith(PREFIX)) return;
    const kept = parseJson(localStorage.getItem(key) ?? "") as Kept | null;
    if (kept && Date.now() - kept.at < KEPT_MS) remember(key, kept);
    else keep(key, null);
  };
  try {
    Object.keys(localStorage).forEach(load);
    addEventListener("storage", ({ key }) => load(key));
  } catch {
    // This browser forbids storage.
  }
}
