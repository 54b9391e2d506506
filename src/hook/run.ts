import { stateDir } from "../config/paths.ts";
import type { HookCall } from "../hosts/adapter.ts";
import { appendDecisionNow } from "../store/append.ts";
import type { SessionKey } from "../store/layout.ts";
import { type HostId, isHostId } from "../transcript/model.ts";
import { newDecision } from "../turn/records.ts";
import { readPayload } from "./stdio.ts";

/** Hosts are told to allow ten seconds. Exiting earlier keeps them from showing a timeout. */
const DEADLINE_MS = 8000;

/** Asks the launcher to run the upkeep in the background. The host never sees this code. */
export const EXIT_FOR_UPKEEP = 10;

/** Asks the launcher to start the alerts process as well. */
export const EXIT_FOR_ALERTS = 11;

/** A hook's run: the launcher's arguments are `HOST EVENT [VIA]`. */
export interface Invocation extends HookCall {
  /** The host that the hook was registered for. Another host may read that host's settings. */
  host: HostId;
  /** Which registration this is. */
  via: string;
  /** Records the run's session once it is known, so that a logged failure can name it. */
  onSession(key: SessionKey): void;
}

/** Logs a failure by its kind alone: an error's message could quote a reply. */
export function logFailure(
  root: string,
  where: { host: HostId; session: string; event: string },
  error: unknown,
): void {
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
  try {
    // This takes no lock, because the lock may be what failed.
    appendDecisionNow(root, failure);
  } catch {
    // The disk may be full. `doctor` checks for that.
  }
}

/** Runs a hook and exits. An error or a timeout is logged, and never reaches the host. */
export async function runGuarded(hook: (call: Invocation) => Promise<number>): Promise<never> {
  const [host = "", event = "", via = "user"] = Deno.args;
  if (!isHostId(host)) Deno.exit(0);
  const root = stateDir(Deno.env);
  let where: SessionKey = { host, session: "unknown" };
  const onSession = (key: SessionKey): void => void (where = key);
  function giveUp(error: unknown): never {
    logFailure(root, { ...where, event }, error);
    Deno.exit(0);
  }
  // The first `setTimeout` would load modules that cost a fifth of a hook's run.
  AbortSignal.timeout(DEADLINE_MS).onabort = () => giveUp({ name: "TimeoutError" });
  try {
    const payload = await readPayload();
    Deno.exit(
      payload ? await hook({ host, event, via, payload, env: Deno.env, root, onSession }) : 0,
    );
  } catch (error) {
    giveUp(error);
  }
}
