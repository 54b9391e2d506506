import { HOST_IDS, type HostId } from "../transcript/model.ts";
import type { Adapter } from "./adapter.ts";
import { adapter as claudeCode } from "./claude-code/adapter.ts";

/** Each host's adapter, found by its folder's name. A hook loads only its caller's. */
export const ADAPTERS = {
  ...Object.fromEntries(HOST_IDS.map((host) => [host, () => import(`./${host}/adapter.ts`)])),
  // This one is always loaded: it is called for each batch, and brings what the others share.
  "claude-code": () => Promise.resolve({ adapter: claudeCode }),
} as Readonly<Record<HostId, () => Promise<{ adapter: Adapter }>>>;
