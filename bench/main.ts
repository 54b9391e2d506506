import { parseArgs } from "node:util";

const USAGE = `Usage: deno task bench NAME

  commands [--against CHECKOUT] [--only PATTERN]
             Every command, on a small home and on a heavy user's
  hooks      Each hook (the default)
  card       The card rules on awkward replies
  answer     From a click on the page to the agent's next request
  alerts     The delay of an alert, and the idle cost
  viewer     The page, and an inbox of 1,000 live sessions
  scale      Time and memory with a million decisions
  module     Claude Code's start, with and without our module
  check [FOLDER]
             check beside ccusage, on a folder of Claude Code transcripts`;

const { values, positionals: [name = "hooks", folder] } = parseArgs({
  args: Deno.args,
  options: { against: { type: "string" }, only: { type: "string" }, help: { type: "boolean" } },
  allowPositionals: true,
});

if (values.help) console.log(USAGE);
else if (name === "commands") await (await import("./commands.ts")).benchCommands(values);
else if (name === "hooks") await (await import("./hooks.ts")).benchHooks();
else if (name === "card") (await import("./card.ts")).benchCard();
else if (name === "viewer") await (await import("./viewer.ts")).benchViewer();
else if (name === "check") await (await import("./check.ts")).benchCheck(folder);
else if (name === "scale") await (await import("./scale.ts")).benchScale();
else if (name === "module") await (await import("./module.ts")).benchModule();
else if (name === "answer") await (await import("./answer.ts")).benchAnswer();
else if (name === "alerts") await (await import("./alerts.ts")).benchAlerts();
else {
  console.error(USAGE);
  Deno.exit(2);
}
