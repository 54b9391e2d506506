// Runs under Wine, as a host in a console. It calls the prompt hook, then waits for a file to appear.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const payload = {
  hook_event_name: "BeforeAgent",
  session_id: "window",
  cwd: Deno.cwd(),
  prompt: "Hi",
};
spawnSync(".\\hook.cmd gemini prompt", {
  shell: true,
  cwd: Deno.args[0],
  input: JSON.stringify(payload),
});
while (!existsSync("exit")) await new Promise((resolve) => setTimeout(resolve, 200));
