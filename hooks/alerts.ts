// The background process that sends alerts. The launcher starts it: alerts DATA_FOLDER.

import { detach, runAlerts } from "../src/alerts/process.ts";
import { parentOf } from "../src/base/files.ts";
import { homeDir } from "../src/config/paths.ts";

const [data = "", stage] = Deno.args;
const installation = { data, program: parentOf(import.meta.dirname!) };

// This process serves every session, so one session's on/off variable must not apply to it.
Deno.env.delete("PLAIN_SPEAK");
Deno.chdir(homeDir(Deno.env));
if (stage === "detached") await runAlerts(Deno.env, installation);
else detach(installation);
Deno.exit(0);
