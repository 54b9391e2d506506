import assert from "node:assert/strict";
import { hasReader, hostProcess } from "../../../../src/hosts/shared/hook/host_process.ts";
import { envOf } from "../../../support/adapters.ts";

const isRead = (host) => hasReader(host, "gemini");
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
    assert.equal(isRead(seen("PLAIN_SPEAK_HOST_ARGS", "\n")), exact, args.join());
    assert.equal(isRead(seen("PLAIN_SPEAK_HOST_WORDS", " ")), joined, args.join());
  }
});

Deno.test("pipes mean headless, unless they are an editor's; no report means unknown", () => {
  const piped = (args) =>
    hostProcess(envOf({ PLAIN_SPEAK_HOST_TERMINAL: "no", PLAIN_SPEAK_HOST_ARGS: args }));
  assert.equal(isRead(piped("gemini")), false);
  assert.equal(isRead(piped("gemini\n--acp")), true);
  assert.equal(isRead(piped("gemini\n-p\n--acp")), false);
  assert.equal(isRead(hostProcess(envOf({}))), null);
});
