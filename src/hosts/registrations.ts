// A table apart from the adapters', so that no hook's bundle holds the settings editors.

import { HOST_IDS, type HostId } from "../transcript/model.ts";
import type { Registration } from "./registration.ts";

async function entryFor(host: HostId): Promise<[HostId, Registration]> {
  const { registration } = await import(`./${host}/registration.ts`);
  return [host, registration];
}

/** Each host's registration, found by its folder's name. */
export const REGISTRATIONS = Object.fromEntries(
  await Promise.all(HOST_IDS.map(entryFor)),
) as Readonly<Record<HostId, Registration>>;
