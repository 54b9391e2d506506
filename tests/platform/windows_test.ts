// The parts of the Windows code that are pure functions, and so run on every system.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hasReader, hostProcess } from "../../src/hosts/shared/hook/host_process.ts";
import { findHome } from "../../src/platform/os.ts";
import { argumentsIn } from "../../src/platform/typed_arguments.ts";
import { hostVariables } from "../../src/platform/windows_host.ts";
import {
  formatCommand,
  joinCommandLine,
  splitCommandLine,
} from "../../src/platform/windows_shell.ts";
import { envOf } from "../support/adapters.ts";

Deno.test("USERPROFILE outranks HOME on Windows only", () => {
  const env = envOf({ HOME: "H:\\", USERPROFILE: "C:\\Users\\Ada" });
  assert.deepEqual([findHome(env, "windows"), findHome(env, "darwin")], ["C:\\Users\\Ada", "H:\\"]);
});

Deno.test("a joined command line splits into the same words", () => {
  const word = fc.string({ unit: fc.constantFrom(...' "\\a\té') });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      assert.deepEqual(splitCommandLine(joinCommandLine(words)), words);
    }),
    { seed: 27 },
  );
});

Deno.test("arguments are recovered from cmd.exe's command line, or refused", () => {
  const typed = (text) =>
    argumentsIn(
      `C:\\WINDOWS\\system32\\cmd.exe /c ""C:\\Users\\A B\\bin\\plain-speak.cmd" ${text}"`,
    );
  const recovered = {
    "R&D": "R&D",
    "%USERNAME%": "%USERNAME%",
    "a^b": "a^b",
    '"a | b > c & d"': "a | b > c & d",
    '"two\nlines"': "two\nlines",
    '"[\\"no card\\"]"': '["no card"]',
    '--text="a b"': "--text=a b",
    "&": "&",
  };
  for (const [text, word] of Object.entries(recovered)) {
    assert.deepEqual(typed(`answer s1 ${text}`), ["answer", "s1", word]);
  }
  for (const text of ['["no card"]', '"say "hi" now"', '"5" tall"', "a|b", "a>b", ">5"]) {
    assert.equal(typed(`answer s1 ${text}`), "refuse", text);
  }
  assert.equal(typed("recap > today.txt"), null);
  for (const line of ["cmd.exe", 'cmd.exe /d /s /c "plain-speak inbox & pause"']) {
    assert.equal(argumentsIn(line), null);
  }
});

Deno.test("a command is formatted for both shells, or else for PowerShell", () => {
  const words = ["claude", "--resume", "s1"];
  const variable = { name: "CLAUDE_CONFIG_DIR", value: "C:\\my work" };
  assert.equal(
    formatCommand({ words, variable, folder: "D:\\O'Neil's shop" }),
    `cmd /d /c "cd /d D:\\O'Neil's shop&& set CLAUDE_CONFIG_DIR=C:\\my work&& claude --resume s1"`,
  );
  assert.equal(
    formatCommand({ words, folder: "D:\\R&D's" }),
    "Set-Location -LiteralPath 'D:\\R&D''s' -ErrorAction Stop; & claude --resume s1",
  );
  assert.equal(formatCommand({ words: ["claude", "a;b"] }), "& claude 'a;b'");
  assert.equal(formatCommand({ words: ["C:\\A B/x.cmd", "demo"] }), 'C:\\"A B\\x.cmd" demo');
});

Deno.test("the host is the nearest ancestor that is not a shell", () => {
  const process = (commandLine, usesConsole = false) => ({
    pid: 7,
    start: 9n,
    commandLine,
    usesConsole,
  });
  const shells = [process("C:\\Windows\\System32\\cmd.exe /d /c x"), process("pwsh.exe -c x")];
  const seen = (...above) => hostVariables([...shells, ...above]);
  const reads = (...above) => hasReader(hostProcess(envOf(seen(...above))), "gemini");
  const gemini = '"C:\\Program Files\\nodejs\\node.exe" C:\\npm\\gemini.js';
  assert.equal(reads(process(`${gemini} -i "is -p safe"`, true)), true);
  assert.equal(reads(process(`${gemini} -p hello`, true)), false);
  assert.equal(reads(process(gemini)), false);
  assert.equal(reads(), null);
  assert.equal(seen(process("codex.exe", true)).PLAIN_SPEAK_WINDOW, "7 9 windows");
  const devin = seen(process("devin.exe acp"), process("C:\\devin.exe", true));
  assert.equal(devin.PLAIN_SPEAK_HOST_TERMINAL, "yes");
});
