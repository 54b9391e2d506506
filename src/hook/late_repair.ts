// Some hosts fire no hook once the agent has replied to our request, so we go and look.

import { pause } from "../base/time.ts";
import type { Env } from "../config/paths.ts";
import type { Adapter } from "../hosts/adapter.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { list, modifiedAt, readJson } from "../base/files.ts";
import { pendingFile, scratchDir, type SessionKey } from "../store/layout.ts";
import { sweepScratch } from "./sweep.ts";
import type { HostId } from "../transcript/model.ts";
import { isOverdue } from "../turn/close.ts";
import type { Pending } from "../turn/state.ts";
import { decide } from "./decide.ts";

const POLL_MS = 100;

/** Which session's request to look after, and how long to wait for the repair reply. */
interface Watch {
  root: string;
  env: Env;
  adapter: Adapter;
  patienceMs: number;
}

/** Settles a session's request as soon as the repair reply is in the transcript. */
export async function settleLate(key: SessionKey, watch: Watch): Promise<void> {
  const { root, env, adapter, patienceMs } = watch;
  const deadline = Date.now() + patienceMs;
  let read: string | undefined;
  for (let pending; (pending = readJson<Pending>(pendingFile(root, key)));) {
    const { transcript } = pending.record;
    const version = `${transcript && modifiedAt(transcript) && Deno.statSync(transcript).size}`;
    const event = version === read ? null : await adapter.repairEvent?.(pending);
    if (event) return void await decide(event, { root, env, traits: adapter.traits, via: "late" });
    if (isOverdue(pending, Date.now())) return await sweepScratch(root);
    if (Date.now() >= deadline) return;
    read = version;
    await pause(POLL_MS);
  }
}

/** Waits for the reply to each of a host's requests, until it comes or is overdue. */
export async function awaitRepairs(
  host: HostId,
  { root, env }: Pick<Watch, "root" | "env">,
): Promise<void> {
  const { adapter } = await ADAPTERS[host]();
  if (!adapter.repairEvent) return;
  const waiting = list(scratchDir(root))
    .filter((name) => name.startsWith(`${host}.`) && name.endsWith(".pending"))
    .flatMap((name) => readJson<Pending>(`${scratchDir(root)}/${name}`) ?? []);
  const watch = { root, env, adapter, patienceMs: Infinity };
  await Promise.all(waiting.map(({ decision }) => settleLate(decision, watch)));
}
