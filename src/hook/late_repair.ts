// Some hosts fire no hook after a repair reply. For those, this polls the transcript.

import { pause } from "../base/time.ts";
import type { Env } from "../config/paths.ts";
import type { Adapter } from "../hosts/adapter.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { list, modifiedAt, readJson } from "../base/files.ts";
import { pendingFile, scratchDir, type SessionKey } from "../store/layout.ts";
import { sweepScratch } from "./sweep.ts";
import type { HostId } from "../transcript/model.ts";
import { isOverdue } from "../turn/repair.ts";
import type { PendingRepair } from "../turn/state.ts";
import { decide } from "./decide.ts";

const POLL_MS = 100;

interface PollOptions {
  root: string;
  env: Env;
  adapter: Adapter;
  patienceMs: number;
}

/** Completes a session's repair as soon as the repair reply is in the transcript. */
export async function settleLate(key: SessionKey, options: PollOptions): Promise<void> {
  const { root, env, adapter, patienceMs } = options;
  const deadline = Date.now() + patienceMs;
  let read: string | undefined;
  for (let pending; (pending = readJson<PendingRepair>(pendingFile(root, key)));) {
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

/** Waits for each of a host's repair replies, until it arrives or times out. */
export async function awaitRepairs(
  host: HostId,
  { root, env }: Pick<PollOptions, "root" | "env">,
): Promise<void> {
  const { adapter } = await ADAPTERS[host]();
  if (!adapter.repairEvent) return;
  const waiting = list(scratchDir(root))
    .filter((name) => name.startsWith(`${host}.`) && name.endsWith(".pending"))
    .flatMap((name) => readJson<PendingRepair>(`${scratchDir(root)}/${name}`) ?? []);
  const options = { root, env, adapter, patienceMs: Infinity };
  await Promise.all(waiting.map(({ decision }) => settleLate(decision, options)));
}
