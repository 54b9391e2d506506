// Presses Tab in real shells.

import assert from "node:assert/strict";
import { installedHome } from "../support/installed.ts";
import { ROOT } from "../support/home.ts";
import { Terminal } from "./harness/terminal.ts";
import { waitUntil } from "./harness/wait.ts";

/** What is typed after `plain-speak`, and what Tab makes of it. */
const CASES = {
  "rec": "recap",
  "log --stat": "log --stats",
  "log --stats --by fo": "log --stats --by folder",
  "tail --host cod": "tail --host codex",
  "recap --since y": "recap --since yesterday",
  "recap --format m": "recap --format markdown",
  "config disp": "config display",
  "config display r": "config display raw",
  "completions f": "completions fish",
  "help doc": "help doctor",
  "check tra": "check transcript.jsonl",
  "tail --folder sh": "tail --folder shop/",
};

const SHELLS = {
  bash: ["bash --norc", 'eval "$(plain-speak completions bash)"; PS1="ready> "'],
  zsh: ["zsh -f", 'eval "$(plain-speak completions zsh)"; PS1="ready> "'],
  fish: [
    "fish",
    "plain-speak completions fish | source; set fish_autosuggestion_enabled 0; " +
    "function fish_prompt; echo 'ready> '; end",
  ],
};

async function homeWithFiles() {
  const home = await installedHome();
  home.vars.PATH = `${home.dir}/.local/bin:${home.vars.PATH}`;
  home.write("project/transcript.jsonl", "");
  home.write("project/shop/README", "");
  return home;
}

for (const [name, [command, setUp]] of Object.entries(SHELLS)) {
  Deno.test(`Tab completes commands, options, values and paths in ${name}`, async () => {
    using home = await homeWithFiles();
    const options = { socket: `${home.dir}/tmux`, cwd: home.project, env: home.vars };
    const terminal = new Terminal({ ...options, columns: 200, rows: 40 });
    const endsWith = (text) =>
      waitUntil(async () => (await terminal.read()).split("\n").at(-1) === text, {
        what: text,
        explain: () => terminal.read(),
      });
    await terminal.start(command.split(" "));
    try {
      await terminal.type(`${setUp}\r`);
      const cases = { ...CASES, "log --host=gem": "log --host=gemini" };
      for (const [typed, completed] of Object.entries(cases)) {
        await endsWith("ready>");
        await terminal.type(`plain-speak ${typed}\t`);
        await endsWith(`ready> plain-speak ${completed}`);
        await terminal.press("C-u");
      }
      // A shell writes its history as it exits, which must be over before the home is deleted.
      await terminal.type("exit\r");
      await waitUntil(() => terminal.hasExited());
    } finally {
      await home.sh('tmux -S "$HOME/tmux" kill-server');
    }
  });
}

Deno.test("PowerShell completes commands, options, values and paths", async () => {
  using home = await homeWithFiles();
  const script = home.write(
    "complete.ps1",
    `plain-speak completions powershell | Out-String | Invoke-Expression
    foreach ($typed in $args) {
      $line = "plain-speak $typed"
      (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join " "
    }`,
  );
  const typed = Object.keys(CASES).map((words) => `'${words}'`).join(" ");
  const { stdout, stderr } = await home.sh(`"$PWSH" -NoProfile -File "${script}" ${typed}`, {
    env: {
      PWSH: `${ROOT}/.cache/powershell/bin/pwsh`,
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    },
  });
  assert.equal(stderr, "");
  assert.deepEqual(
    stdout.trim().split("\n").map((word) => word.replace(/^\.\//, "")),
    Object.values(CASES).map((words) => words.split(" ").at(-1).replace(/\/$/, "")),
  );
});
