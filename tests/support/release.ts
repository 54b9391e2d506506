import assert from "node:assert/strict";
import { exec, ROOT } from "./home.ts";

/** The last release, which the upgrade tests start from. */
export const RELEASE = { version: "0.2.0", commit: "5349c9e" };

/** Puts the last release's source in a new folder, from this repository's history. */
async function unpackRelease(folder) {
  Deno.mkdirSync(folder);
  const { commit } = RELEASE;
  const options = { env: Deno.env.toObject(), cwd: ROOT };
  const git = ["-c", "safe.directory=*", "archive", `--output=${folder}/release.tar`, commit];
  const found = await exec("git", git, options);
  const fix = `This test needs commit ${commit}. In a shallow clone, run: git fetch --unshallow`;
  assert.equal(found.code, 0, `${fix}\n${found.stderr}`);
  await exec("tar", ["-xf", "release.tar"], { ...options, cwd: folder });
}

/** Runs Deno in a folder. The runner's environment names the package cache. */
async function deno(cwd, args, vars = {}) {
  const env = { ...Deno.env.toObject(), ...vars };
  const { code, stdout, stderr } = await exec(Deno.execPath(), args, { env, cwd });
  assert.equal(code, 0, stdout + stderr);
}

/** Builds the last release into a folder, as its npm package holds it. */
export async function buildRelease(folder) {
  await unpackRelease(`${folder}-source`);
  const build = 'await (await import("./src/install/build.ts")).buildProgram(Deno.args[0])';
  await deno(`${folder}-source`, ["eval", build, folder]);
}

/** Runs the last release's setup in a home. */
export async function installRelease(home, args = []) {
  await unpackRelease(`${home.dir}/release`);
  await deno(`${home.dir}/release`, ["task", "setup", ...args], home.vars);
}
