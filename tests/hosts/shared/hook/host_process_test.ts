import assert from "node:assert/strict";
import { hostProcess, isAtScreen } from "../../../../src/hosts/shared/hook/host_process.ts";
import { envOf } from "../../../support/adapters.ts";

const NODE = ["node", "--max-old-space-size=4096", "/usr/bin/gemini"];

/** The arguments, the answer where they are exact, and the answer where `ps` has joined them. */
const AT_A_TERMINAL = [
  [[], true, true],
  [["-m", "flash", "--yolo"], true, true],
  [["-p", "hello"], false, false],
  [["-yp", "hello"], false, false],
  [["-m", "flash", "--prompt=use -i here"], false, false],
  [["-i", "what does mkdir -p do"], true, true],
  [["--prompt-interactive=-p"], true, true],
  [["what does mkdir -p do"], true, null],
  [["--allowed-tools", "a", "b", "-p", "hello"], false, null],
];

Deno.test("only a real prompt flag marks a run at a terminal as headless", () => {
  for (const [args, exact, joined] of AT_A_TERMINAL) {
    const seen = (name, gap) =>
      hostProcess(
        envOf({ PLAIN_SPEAK_HOST_TERMINAL: "yes", [name]: [...NODE, ...args].join(gap) }),
      );
    assert.equal(isAtScreen(seen("PLAIN_SPEAK_HOST_ARGS", "\n")), exact, args.join());
    assert.equal(isAtScreen(seen("PLAIN_SPEAK_HOST_WORDS", " ")), joined, args.join());
  }
});

Deno.test("pipes mean headless, but an editor or no report means unknown", () => {
  const piped = (args) =>
    hostProcess(envOf({ PLAIN_SPEAK_HOST_TERMINAL: "no", PLAIN_SPEAK_HOST_ARGS: args }));
  assert.equal(isAtScreen(piped("gemini")), false);
  assert.equal(isAtScreen(piped("gemini\n--acp")), null);
  assert.equal(isAtScreen(hostProcess(envOf({}))), null);
});
