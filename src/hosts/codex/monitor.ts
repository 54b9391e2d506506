// Codex's hooks run on its daemon, which outlives its windows. Only the daemon knows of those.

import { objectOf } from "../../base/json.ts";
import { tryStat } from "../../base/files.ts";
import type { Monitor, Report } from "../monitor.ts";
import type { AppServer } from "./app_server.ts";

/** How long the daemon is waited for, and how long its word is used again. */
const PATIENCE_MS = 1000;
const FRESH_MS = 2000;

/** Codex draws a dialog only after our hook for it has ended, so its word lags ours. */
const LAG_MS = 1500;

async function reportOn(daemon: AppServer, session: string): Promise<Report> {
  const { hasLostWindow } = await import("./app_server.ts");
  const at = Date.now() - LAG_MS;
  if (await hasLostWindow(daemon, session)) return { session, state: "closed", at };
  const { thread } = await daemon.call("thread/read", { threadId: session });
  const { activeFlags = [] } = objectOf(objectOf(thread).status);
  const flags = String(activeFlags);
  if (flags.includes("waitingOnApproval")) return { session, state: "permission", at };
  if (flags.includes("waitingOnUserInput")) return { session, state: "question", at };
  return { session, state: flags ? null : "no-dialog", at };
}

async function askDaemon(profile: string): Promise<Report[]> {
  using daemon = await (await import("./app_server.ts")).connectToDaemon(profile);
  const { data } = await daemon.call("thread/loaded/list", {});
  return await Promise.all((data as string[]).map((session) => reportOn(daemon, session)));
}

const latest = new Map<string, { askedAt: number; reports: Report[] }>();

async function reports(profile: string): Promise<Report[]> {
  if (!tryStat(`${profile}/app-server-control/app-server-control.sock`)) return [];
  const known = latest.get(profile);
  if (known && performance.now() - known.askedAt < FRESH_MS) return known.reports;
  const { promise, resolve } = Promise.withResolvers<Report[]>();
  // A slow daemon must not make a closed session look open again.
  const timer = setTimeout(resolve, PATIENCE_MS, known?.reports ?? []);
  askDaemon(profile).then(resolve, () => resolve([]));
  const reports = await promise.finally(() => clearTimeout(timer));
  latest.set(profile, { askedAt: performance.now(), reports });
  return reports;
}

/** Looks in on Codex. */
export const monitor: Monitor = { reports };
