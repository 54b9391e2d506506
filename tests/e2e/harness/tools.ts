import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/home.ts";

/** Where tests/e2e/tools/install.sh put the CLIs for this run. */
export const TOOLS = Deno.env.get("PLAIN_SPEAK_E2E_CLIS") ?? "";

/** The real ntfy server. */
export const NTFY = join(ROOT, ".cache/ntfy/bin/ntfy");

/** Makes a folder for PATH with one CLI, Node and Deno, so that setup finds no other host. */
export function linkTools(program: string, bin: string, version?: string): string {
  const installed = version ? join(ROOT, ".cache/e2e-older", version) : TOOLS;
  const targets = {
    [program]: join(installed, "node_modules/.bin", program),
    node: join(TOOLS, "../node/bin/node"),
    deno: Deno.execPath(),
  };
  Deno.mkdirSync(bin);
  for (const [name, target] of Object.entries(targets)) {
    if (!existsSync(target)) throw new Error(`${name} is missing. See tests/e2e/tools/.`);
    Deno.symlinkSync(target, join(bin, name));
  }
  return bin;
}
