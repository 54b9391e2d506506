// Every registration goes through the same installs and uninstalls, on files as users keep them.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { allRegistrations } from "../../../src/install/detect.ts";
import { register, unregister } from "../../../src/install/register.ts";
import { envOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";

const THEIRS = "notify-me --loudly";

function json({ event, nested = true, comments = false, head = "" }) {
  const handler = `{ "type": "command", "command": "${THEIRS}" }`;
  const note = (text) => comments ? text : "";
  return {
    samples: [
      `{${note(" // Mine.")}\n\t${head}"theme": "dark",\n\t"hooks": {\n\t\t"${event}": [\n\t\t\t${
        nested ? `{ "hooks": [${handler}] }` : handler
      }${note(" /* Keep. */")}\n\t\t]\n\t}\n}\n`,
      `{${head}"theme":"dark"}`,
    ],
    broken: ['{ "theme": "dark", ', "[]", '{ "hooks": 3 }'],
  };
}

const FILES = {
  "claude-code": json({ event: "Stop" }),
  codex: json({ event: "Stop" }),
  gemini: json({ event: "AfterAgent", comments: true }),
  qwen: json({ event: "Stop", comments: true }),
  devin: json({ event: "Stop", comments: true }),
  copilot: json({ event: "agentStop", nested: false, head: '"version": 1, ' }),
  cursor: json({ event: "stop", nested: false, comments: true, head: '"version": 1, ' }),
  kimi: {
    samples: [
      `# Mine.\ntheme = "dark"\n\n[[hooks]]\nevent = "Stop" # Keep.\ncommand = "${THEIRS}"\n`,
      'theme = "dark"',
    ],
    broken: ["theme = "],
  },
  hermes: {
    samples: [
      `# Mine.\nhooks:\n    pre_verify:   # Keep.\n    - command: '${THEIRS}'\n\n    outbound: []\ntheme: "dark"\n`,
      'hooks: {}\ntheme: "dark"\n',
      'theme: "dark"',
    ],
    broken: ["theme: [", "- a list", "hooks: 3"],
  },
  // The whole file is ours, so any other text in its place is refused.
  opencode: { samples: [], broken: ["export const Mine = async () => ({});\n"] },
};

const SAVED_AS = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\uFEFF${text}`,
];

function place(host, registration, { project = false, content } = {}) {
  const home = tempHome({ name: "it's my $HOME" });
  const scope = { env: home.env, project: project ? home.project : null };
  const file = registration.file(scope);
  const write = (text) => home.write(relative(home.dir, file), text);
  if (content !== undefined) write(content);
  const read = () => readFileSync(file, "utf8");
  return { ...home, target: { host, registration, scope, file }, file, read, write };
}

const CHECKS = {
  "installing twice is installing once, and uninstalling leaves no file"(at) {
    using site = at();
    assert.deepEqual([register(site.target, false), register(site.target, false)], [true, false]);
    const events = site.target.registration.events(site.read());
    assert.ok(events.length > 0 && new Set(events).size === events.length);
    assert.equal(unregister(site.target), true);
    assert.equal(existsSync(site.file), false);
  },

  "a file comes back byte for byte, with any edit made since"(at, { samples }) {
    const edits = [(text) => text, (text) => text.replace('"dark"', '"light"')];
    for (const content of samples.flatMap((sample) => SAVED_AS.map((save) => save(sample)))) {
      for (const edit of edits) {
        using site = at({ content });
        register(site.target, false);
        assert.equal(site.read().includes(THEIRS), content.includes(THEIRS));
        if (content.includes("\r\n")) assert.doesNotMatch(site.read(), /[^\r]\n/);
        assert.equal(register(site.target, false), false);
        site.write(edit(site.read()));
        unregister(site.target);
        assert.equal(site.read(), edit(content));
      }
    }
  },

  "an upgrade changes our entries where they stand"(at, { samples: [content = ""] }) {
    using site = at();
    const { registration, scope } = site.target;
    const older = registration.add(content, {
      ...scope,
      env: envOf({ HOME: "/home/old", XDG_DATA_HOME: "/old" }),
    });
    site.write(older);
    assert.equal(register(site.target, false), true);
    assert.equal(site.read(), registration.add(content, scope));
  },

  "a file that does not parse is refused and left alone"(at, { broken }) {
    for (const content of broken) {
      using site = at({ content });
      assert.throws(() => register(site.target, false), Error, content);
      assert.equal(site.read(), content);
    }
  },

  "a project's file names no path of this machine"(at) {
    using site = at({ project: true });
    if (site.file === null) return assert.match(site.target.host, /^(kimi|hermes)$/);
    register(site.target, false);
    assert.ok(site.file.startsWith(site.project));
    assert.doesNotMatch(site.read(), /s my /);
  },
};

for (const { host, registration } of allRegistrations()) {
  Deno.test(host, async (test) => {
    const at = (options) => place(host, registration, options);
    for (const [name, check] of Object.entries(CHECKS)) {
      await test.step(name, () => check(at, FILES[host]));
    }
  });
}
