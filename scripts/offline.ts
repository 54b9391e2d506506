// The end-to-end tests start other vendors' programs, so they run in a network namespace that has
// only loopback. Whatever they need from a registry is fetched first.

import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LOOPBACK_UP = [
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
];
/** The second form is for users other than root. */
const NAMESPACES = [["unshare", "--net"], ["unshare", "--net", "--map-root-user"]];

/** Whether these `deno test` arguments name an end-to-end test. */
export function isEndToEnd(args: string[]): boolean {
  return args.some((arg) => !arg.startsWith("-") && /(^|\/)e2e(\/|$)/.test(arg));
}

/** Whether these `deno test` arguments name a test that runs under Wine. */
export function needsWine(args: string[]): boolean {
  return args.some((arg) => /^(\.\/)?tests\/windows(\/|$)/.test(arg));
}

/** Installs Wine and the Windows builds, then gives the words that run a command without a network. */
export async function prepareWine(): Promise<string[]> {
  await fetchWith("bash", ["tests/windows/install.sh"]);
  await fetchWith(Deno.execPath(), ["install", "--quiet"]);
  // With their own process ids, Wine's processes all end when the tests do.
  return ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", ...LOOPBACK_UP];
}

/** Installs the pinned agent CLIs, or with `latest` the newest, and returns their folder. */
export async function installClis({ latest = false } = {}): Promise<string> {
  const args = ["tests/e2e/tools/install.sh", ...latest ? ["--latest"] : []];
  return (await fetchWith("bash", args)).trim();
}

/** Fills the other caches, then gives the words that run a command without a network. */
export async function goOffline(): Promise<string[]> {
  await fetchWith("bash", ["tests/e2e/tools/install_extras.sh"]);
  await fetchWith(Deno.execPath(), ["install", "--quiet"]);
  // Setup bundles, and Deno downloads its bundler on first use.
  await fetchWith(Deno.execPath(), ["bundle", "--quiet", "src/config/defaults.ts"]);
  // The package's test installs it with npm, from this cache.
  const deno = [`deno@${Deno.version.deno}`, "--ignore-scripts", "--prefer-offline", "--no-save"];
  await fetchWith("npm", ["install", "--prefix=.cache/npm/deno", "--cache=.cache/npm", ...deno]);

  const wrapper = NAMESPACES.map((words) => [...words, ...LOOPBACK_UP]).find(canWrap);
  if (!wrapper) console.error("No network namespace can be made here: the tests keep the network.");
  return wrapper ?? [];
}

async function fetchWith(program: string, args: string[]): Promise<string> {
  const command = new Deno.Command(program, { args, cwd: ROOT, stderr: "inherit" });
  const { success, stdout } = await command.output();
  if (success) return new TextDecoder().decode(stdout);
  console.error(`Could not prepare the end-to-end tests: ${program} ${args.join(" ")} failed.`);
  Deno.exit(1);
}

function canWrap(wrapper: string[]): boolean {
  return new Deno.Command("env", { args: [...wrapper, "true"] }).outputSync().success;
}
