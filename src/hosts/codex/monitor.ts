// Reports the state of Codex's sessions. Hooks run on Codex's daemon, which outlives its windows, so
// only the daemon knows whether a window is open and which dialog it shows.

import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { list, tryStat } from "../../base/files.ts";
import type { Monitor, Report, ToolCall } from "../monitor.ts";
import type { AppServer } from "./app_server.ts";
import { daemonFolder } from "./folder.ts";

const TIMEOUT_MS = 1000;

/** How long reports are cached. A running turn can open or close a dialog at any moment. */
const CACHE_MS = { idle: 2000, running: 300 };

/** Codex opens a dialog only after our hook for it has ended, so the daemon lags behind the hook. */
const LAG_MS = 1500;

/** The daemon unloads a thread a minute after its window has left it. */
const UNLOAD_MS = 90_000;

/** One profile's reports, and until when they may be used again. */
interface Cached {
  reports: Report[];
  expiresAt: number;
}

/** A thread's id, like a turn's, begins with the time when it was made. */
export function madeAt(id: unknown): number {
  return parseInt(String(id).replace("-", "").slice(0, 12), 16);
}

/** Identifies a thread's window by the address of the window's MCP server. */
async function windowOf(daemon: AppServer, threadId: unknown): Promise<unknown> {
  const { data } = await daemon.call("mcpServerStatus/list", {
    threadId,
    detail: "toolsAndAuthOnly",
  })
    .catch((): Payload => ({}));
  return objectsOf(data).find(({ name }) => name === "codex_tui")?.httpUrl;
}

/** Whether an idle thread's window has just started another thread, as `/clear` does. */
async function wasLeft(daemon: AppServer, thread: Payload, mains: Payload[]): Promise<boolean> {
  const since = Math.max(
    Number(thread.updatedAt) * 1000,
    madeAt(thread.id),
    Date.now() - UNLOAD_MS,
  );
  const newer = mains.filter(({ id }) => madeAt(id) > since);
  const window = newer.length > 0 && await windowOf(daemon, thread.id);
  if (!window) return false;
  return (await Promise.all(newer.map(({ id }) => windowOf(daemon, id)))).includes(window);
}

function isMain({ ephemeral, parentThreadId }: Payload): boolean {
  return !ephemeral && !parentThreadId;
}

async function stateOf(
  daemon: AppServer,
  thread: Payload,
  all: Payload[],
): Promise<Report["state"]> {
  const { hasLostWindow } = await import("./app_server.ts");
  if (await hasLostWindow(daemon, String(thread.id))) return "closed";
  // A subagent is a thread of its own, under the session's id.
  const statuses = all.filter(({ id, sessionId }) => id === thread.id || sessionId === thread.id)
    .map(({ status }) => objectOf(status));
  const flags = statuses.flatMap(({ activeFlags }) => activeFlags ?? []);
  if (flags.includes("waitingOnApproval")) return "permission";
  if (flags.includes("waitingOnUserInput")) return "question";
  const isIdle = statuses.every(({ type }) => type !== "active");
  if (isIdle && await wasLeft(daemon, thread, all.filter(isMain))) return "closed";
  return flags.length ? null : "no-dialog";
}

function isWaiting({ status }: Payload): boolean {
  const { activeFlags } = objectOf(status);
  return Array.isArray(activeFlags) && activeFlags.length > 0;
}

async function reportOn(daemon: AppServer, thread: Payload, all: Payload[]): Promise<Report> {
  const session = String(thread.id);
  const now = Date.now();
  const report = { session, state: await stateOf(daemon, thread, all), at: now - LAG_MS };
  // Subscribing to a subagent's thread can keep its dialog from being drawn. While a subagent is
  // waiting, the dialogs that the hooks have reported are shown.
  const waiting = all.filter((each) => each === thread || each.sessionId === session)
    .filter(isWaiting);
  if (report.state === "closed" || waiting.length !== 1 || waiting[0] !== thread) return report;
  const { readDialogs } = await import("./dialogs.ts");
  const dialogs = (await readDialogs(daemon, session).catch(() => [])).map(({ dialog }) => dialog);
  return dialogs.length ? { ...report, at: now, dialogs } : report;
}

async function askDaemon(profile: string): Promise<Cached> {
  using daemon = await (await import("./app_server.ts")).connectToDaemon(profile);
  const { data } = await daemon.call("thread/loaded/list", {});
  const threads = await Promise.all(
    (data as string[]).map((threadId) =>
      // A thread may be gone by now.
      daemon.call("thread/read", { threadId }).then(({ thread }) => [objectOf(thread)], () => [])
    ),
  ).then((read) => read.flat());
  const reports = threads.filter(isMain).map((thread) => reportOn(daemon, thread, threads));
  const isRunning = threads.some(({ status }) => objectOf(status).type === "active");
  return cachedFor(await Promise.all(reports), isRunning ? CACHE_MS.running : CACHE_MS.idle);
}

function cachedFor(reports: Report[], ms: number): Cached {
  return { reports, expiresAt: performance.now() + ms };
}

const cache = new Map<string, Cached>();

async function reports(profile: string): Promise<Report[]> {
  if (!tryStat(daemonFolder(profile))) return [];
  const known = cache.get(profile);
  if (known && performance.now() < known.expiresAt) return known.reports;
  const { promise, resolve } = Promise.withResolvers<Cached>();
  // On a timeout, reuse the last reports, or a closed session would look open again.
  const timer = setTimeout(
    () => resolve(cachedFor(known?.reports ?? [], CACHE_MS.idle)),
    TIMEOUT_MS,
  );
  askDaemon(profile).then(resolve, () => resolve(cachedFor([], CACHE_MS.idle)));
  const fresh = await promise.finally(() => clearTimeout(timer));
  cache.set(profile, fresh);
  return fresh.reports;
}

/** A subagent has a rollout of its own, in the folder of the day when it started. */
async function subagentCalls(transcript: string, agent: string): Promise<ToolCall[]> {
  const made = new Date(madeAt(agent));
  const day = [made.getFullYear(), made.getMonth() + 1, made.getDate()]
    .map((part) => String(part).padStart(2, "0")).join("/");
  const folder = transcript.replace(/([\\/][^\\/]+){4}$/, `/${day}`);
  try {
    const name = list(folder).find((name) => name.endsWith(`${agent}.jsonl`));
    if (!name) return [];
    const { readRecentTurns } = await import("../read.ts");
    const { turns } = await readRecentTurns(`${folder}/${name}`, { host: "codex", count: 1 });
    return turns.flatMap(({ steps }) => steps).filter((step) => step.kind === "tool");
  } catch {
    return [];
  }
}

/** Codex's monitor. */
export const monitor: Monitor = { reports, subagentCalls };
