// Codex's hooks run on its daemon, which outlives its windows. Only the daemon knows of those.

import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { list, tryStat } from "../../base/files.ts";
import type { Monitor, Report, ToolCall } from "../monitor.ts";
import type { AppServer } from "./app_server.ts";

/** How long the daemon is waited for, and how long its word is used again. */
const PATIENCE_MS = 1000;
const FRESH_MS = 2000;

/** Codex draws a dialog only after our hook for it has ended, so its word lags ours. */
const LAG_MS = 1500;

/** The daemon ends a thread a minute after its window has left it. From then on its word holds. */
const LEAVING_MS = 90_000;

/** A thread's id, like a turn's, begins with the time when it was made. */
export function madeAt(id: unknown): number {
  return parseInt(String(id).replace("-", "").slice(0, 12), 16);
}

/** Names a thread's window, by the address of the tool server that the window lends it. */
async function windowOf(daemon: AppServer, threadId: unknown): Promise<unknown> {
  const { data } = await daemon.call("mcpServerStatus/list", {
    threadId,
    detail: "toolsAndAuthOnly",
  })
    .catch((): Payload => ({}));
  return objectsOf(data).find(({ name }) => name === "codex_tui")?.httpUrl;
}

/** Whether a thread was at rest when its window began another, as `/clear` does, just now. */
async function wasLeft(daemon: AppServer, thread: Payload, mains: Payload[]): Promise<boolean> {
  const since = Math.max(
    Number(thread.updatedAt) * 1000,
    madeAt(thread.id),
    Date.now() - LEAVING_MS,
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
  const isAtRest = statuses.every(({ type }) => type !== "active");
  if (isAtRest && await wasLeft(daemon, thread, all.filter(isMain))) return "closed";
  return flags.length ? null : "no-dialog";
}

async function askDaemon(profile: string): Promise<Report[]> {
  using daemon = await (await import("./app_server.ts")).connectToDaemon(profile);
  const at = Date.now() - LAG_MS;
  const { data } = await daemon.call("thread/loaded/list", {});
  const threads = await Promise.all(
    (data as string[]).map((threadId) =>
      // A thread may be gone by now.
      daemon.call("thread/read", { threadId }).then(({ thread }) => [objectOf(thread)], () => [])
    ),
  ).then((read) => read.flat());
  return await Promise.all(
    threads.filter(isMain).map(async (thread) => (
      { session: String(thread.id), state: await stateOf(daemon, thread, threads), at }
    )),
  );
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

/** A subagent has a rollout of its own, filed under the day when it was made. */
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

/** Looks in on Codex. */
export const monitor: Monitor = { reports, subagentCalls };
