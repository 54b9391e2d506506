import { HOST_IDS, type HostId } from "../transcript/model.ts";
import type { Adapter } from "./adapter.ts";
import { adapter as claudeCode } from "./claude-code/adapter.ts";

/** Each host's adapter, found by its folder's name. A hook loads only its caller's. */
export const ADAPTERS = {
  ...Object.fromEntries(HOST_IDS.map((host) => [host, () => import(`./${host}/adapter.ts`)])),
  // Always loaded, because it runs for every display batch and the others share its imports.
  "claude-code": () => Promise.resolve({ adapter: claudeCode }),
} as Readonly<Record<HostId, () => Promise<{ adapter: Adapter }>>>;
