// The background process that sends alerts. The launcher starts it: alerts DATA_FOLDER.

import { detach, runAlerts } from "../src/alerts/process.ts";
import { parentOf } from "../src/base/files.ts";
import { homeDir } from "../src/config/paths.ts";

const [data = "", stage] = Deno.args;
const installation = { data, program: parentOf(import.meta.dirname!) };

// It serves every session, so the switch of the one that started it says nothing.
Deno.env.delete("PLAIN_SPEAK");
Deno.chdir(homeDir(Deno.env));
// On Windows the launcher has given it a hidden console of its own.
if (stage === "detached" || Deno.build.os === "windows") await runAlerts(Deno.env, installation);
else detach(installation);
Deno.exit(0);
