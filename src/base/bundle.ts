import { fileURLToPath } from "node:url";

/** The D-Bus library names this native add-on, on a path that we never use. */
const OPTIONAL = ["--external=abstract-socket"];

/** The root of the source checkout. */
export function checkoutDir(): string {
  return fileURLToPath(new URL("../..", import.meta.url));
}

/** Runs `deno bundle` in the checkout. The error message names the last of `args`. */
export async function bundle(outDir: string, args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", ...OPTIONAL, "--outdir", outDir, ...args],
    cwd: checkoutDir(),
    env: { NO_COLOR: "1" },
  }).output();
  if (!success) {
    throw new Error(`Cannot build ${args.at(-1)}: ${new TextDecoder().decode(stderr).trim()}`);
  }
}
