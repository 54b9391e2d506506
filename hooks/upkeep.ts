// Work that must not hold up a turn. The launcher starts it in the background: upkeep HOST.

import { stateDir } from "../src/config/paths.ts";
import { awaitRepairs } from "../src/hook/late_repair.ts";
import { prune } from "../src/store/prune.ts";
import { isHostId } from "../src/transcript/model.ts";

const root = stateDir(Deno.env);
const [host = ""] = Deno.args;
if (isHostId(host)) await awaitRepairs(host, { root, env: Deno.env });
await prune(root);
