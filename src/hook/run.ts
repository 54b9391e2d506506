import { stateDir } from "../config/paths.ts";
import type { HookCall } from "../hosts/adapter.ts";
import { appendDecision } from "../store/append.ts";
import { type HostId, isHostId } from "../transcript/model.ts";
import { newDecision } from "../turn/records.ts";
import { readPayload } from "./stdio.ts";

/** Under the ten seconds that hosts are told to allow, so that none shows a timeout. */
const DEADLINE_MS = 8000;

/** Asks the launcher to run the upkeep in the background. The host never sees this code. */
export const EXIT_FOR_UPKEEP = 10;

/** A hook's run: the launcher's arguments are `HOST EVENT [VIA]`. */
export interface Invocation extends HookCall {
  /** The host that the entry was registered for. Another may be calling it. */
  host: HostId;
  /** Which registration this is. */
  via: string;
}

/** Logs a failure by its kind alone: an error's message could quote a reply. */
export async function logFailure(
  root: string,
  where: { host: HostId; session: string; event: string },
  error: unknown,
): Promise<void> {
  const { name, code } = error as Error & { code?: string };
  const failure = newDecision({
    id: crypto.randomUUID(),
    ts: new Date().toISOString(),
    host: where.host,
    session: where.session,
    turn: "",
    outcome: "failed",
    reason: "hook-error",
    error: `${where.event}: ${name}${code ? ` (${code})` : ""}`,
  });
  // With the disk full there is nowhere left to say so; doctor finds that for itself.
  await appendDecision(root, failure).catch(() => {});
}

/** Runs a hook so that nothing it meets can harm the session, then ends the process. */
export async function runGuarded(hook: (call: Invocation) => Promise<number>): Promise<never> {
  // The first `setTimeout` would load modules that cost a fifth of a hook's run.
  AbortSignal.timeout(DEADLINE_MS).onabort = () => Deno.exit(0);
  const [host = "", event = "", via = "user"] = Deno.args;
  if (!isHostId(host)) Deno.exit(0);
  const root = stateDir(Deno.env);
  try {
    const payload = await readPayload();
    if (payload) Deno.exit(await hook({ host, event, via, payload, env: Deno.env, root }));
  } catch (error) {
    await logFailure(root, { host, session: "unknown", event }, error);
  }
  Deno.exit(0);
}
