// Runs `deno test` with a throwaway home and a cleared environment, so that no test can reach
// the real agent settings. Only the package caches, certificates and PATH carry over.
// The end-to-end and Wine tests also lose the network, except for loopback.
// With --latest, they run the newest release of each agent CLI instead of the pinned one.

import { goOffline, installClis, isEndToEnd, needsWine, prepareWine } from "./offline.ts";

const KEPT =
  /^(PATH|CI|NO_COLOR|TERM|LANG|PLAIN_SPEAK_E2E_\w+|NPM_CONFIG_\w+|DENO_(CERT|TLS_CA_STORE)|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY)$/i;

/** What any program on Windows needs. */
const KEPT_FOR_WINDOWS = /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|OS)$/i;

/** With no arguments: the doc examples, and every test but the end-to-end and Wine ones. */
function defaultArgs(): string[] {
  const tests = Array.from(Deno.readDirSync("tests"), ({ name }) => `tests/${name}`);
  return [
    "--doc",
    "mod.ts",
    "src",
    ...tests.filter((path) => !/\/(e2e|windows|fixtures|support)$/.test(path)),
  ];
}

const latest = Deno.args.includes("--latest");
const testArgs = Deno.args.length ? Deno.args.filter((arg) => arg !== "--latest") : defaultArgs();
const endToEnd = isEndToEnd(testArgs);
const info = await new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).output();
const denoDir: string = JSON.parse(new TextDecoder().decode(info.stdout)).denoDir;
const clis = endToEnd ? await installClis({ latest }) : "";
const wrapper = endToEnd ? await goOffline() : needsWine(testArgs) ? await prepareWine() : [];
const test = [Deno.execPath(), "test", "-A", "--no-check", "--parallel"];
const [program, ...args] = [...wrapper, ...test, ...testArgs];
// The temporary folder is behind a link on macOS, and may have a shortened name on Windows.
const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "plain-speak-test-" }));
const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
  KEPT.test(name) || KEPT_FOR_WINDOWS.test(name)
);
const { code } = await new Deno.Command(program!, {
  args,
  clearEnv: true,
  env: {
    ...Object.fromEntries(inherited),
    PLAIN_SPEAK_E2E_PREPARED: endToEnd ? "1" : "",
    PLAIN_SPEAK_E2E_CLIS: clis,
    HOME: home,
    TMPDIR: home,
    ...Deno.build.os === "windows" && { USERPROFILE: home, TEMP: home, TMP: home },
    DENO_DIR: denoDir,
    DENO_NO_UPDATE_CHECK: "1",
    // Tests spend much of their time waiting for other programs, so more run than there are cores.
    DENO_JOBS: Deno.env.get("DENO_JOBS") ?? String(navigator.hardwareConcurrency * 2),
  },
}).spawn().status;
// A hook's background process may still be using the folder, which does not fail the tests.
await Deno.remove(home, { recursive: true }).catch(() => console.error(`Could not delete ${home}`));
Deno.exit(code);
