import type { Activity } from "../turn/records.ts";
import { readJson } from "../base/files.ts";
import { sessionFiles, type SessionKey } from "../store/layout.ts";

/** What the hooks last saw of a session. It may have no output record yet. */
export interface SessionActivity extends SessionKey {
  cwd: string | null;
  transcript: string | null;
  activity: Activity;
}

/** The last activity of every session that has been prompted. */
export function readActivities(root: string): SessionActivity[] {
  return sessionFiles(root).flatMap((path) => {
    const state = readJson<SessionActivity>(path);
    return state?.activity ? [state] : [];
  });
}
