import assert from "node:assert/strict";
import { exec, ROOT } from "./home.ts";

/** The commit of the released 0.1.0. */
const RELEASE = "4dd4fd1";

/** Builds 0.1.0 from this repository's history, and runs its setup in a home. */
export async function installRelease(home, args = []) {
  const [archive, source] = [`${home.dir}/release.tar`, `${home.dir}/release`];
  const git = ["-c", "safe.directory=*", "archive", `--output=${archive}`, RELEASE];
  const found = await exec("git", git, { env: home.vars, cwd: ROOT });
  const fix = `This test needs commit ${RELEASE}. In a shallow clone, run: git fetch --unshallow`;
  assert.equal(found.code, 0, `${fix}\n${found.stderr}`);
  Deno.mkdirSync(source);
  await exec("tar", ["-xf", archive], { env: home.vars, cwd: source });
  // The runner's environment leads to the package cache.
  const env = { ...Deno.env.toObject(), ...home.vars };
  const setup = await exec(Deno.execPath(), ["task", "setup", ...args], { env, cwd: source });
  assert.equal(setup.code, 0, setup.stdout + setup.stderr);
}
