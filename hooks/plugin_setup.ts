// Builds the program for the marketplace plugin, in the data folder that plugin.sh names.

import { deploy } from "../src/install/deploy.ts";
import { moveFromFormerHomes } from "../src/install/former_home.ts";
import { stableRuntime } from "../src/install/runtime.ts";

await deploy(Deno.env, stableRuntime);
await moveFromFormerHomes(Deno.env);
