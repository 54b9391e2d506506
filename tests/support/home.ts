import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { IS_WINDOWS } from "./systems.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url)).replace(/[\\/]$/, "");

/** A PATH with only the system's own programs. */
const SYSTEM_PATH = IS_WINDOWS
  ? Deno.env.get("PATH").split(";").filter((folder) => /system32|powershell/i.test(folder)).join(
    ";",
  )
  : "/usr/bin:/bin";

/** On Windows, adds the variables that programs need, and makes HOME the user's profile. */
export function forThisSystem(env = {}) {
  if (!IS_WINDOWS) return env;
  const [SystemRoot, PATHEXT, ComSpec] = ["SystemRoot", "PATHEXT", "ComSpec"].map(Deno.env.get);
  const TEMP = tmpdir();
  return { SystemRoot, PATHEXT, ComSpec, TEMP, TMP: TEMP, USERPROFILE: env.HOME ?? TEMP, ...env };
}

/** Runs a program with only the given environment. */
export async function exec(program, args, { env, stdin = "", ...options }) {
  const child = new Deno.Command(program, {
    args,
    ...options,
    env: forThisSystem(env),
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** A hook's background process may still be writing in the folder, or on Windows running from it. */
function removeWhenFree(folder) {
  for (let tries = 600;; tries--) {
    try {
      return Deno.removeSync(folder, { recursive: true });
    } catch (error) {
      if (tries === 1) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
  }
}

/** A throwaway home with a project folder in it. Use with `using`. */
export function tempHome({ name = "home", env: extra = {} } = {}) {
  const base = Deno.realPathSync(Deno.makeTempDirSync());
  const dir = join(base, name);
  const project = join(dir, "project");
  Deno.mkdirSync(project, { recursive: true });
  const vars = { HOME: dir, PATH: SYSTEM_PATH, DENO_NO_UPDATE_CHECK: "1", ...extra };
  return {
    dir,
    project,
    vars,
    env: { get: (key) => vars[key] },
    state: `${dir}/.local/state/plain-speak`,
    /** Writes a file under the home; anything but text or bytes becomes JSON. */
    write(path, content) {
      const file = `${dir}/${path}`;
      Deno.mkdirSync(dirname(file), { recursive: true });
      if (content instanceof Uint8Array) Deno.writeFileSync(file, content);
      else {Deno.writeTextFileSync(
          file,
          typeof content === "string" ? content : JSON.stringify(content),
        );}
      return file;
    },
    read: (path) => Deno.readTextFileSync(join(dir, path)),
    /** Runs the CLI from source. */
    cli: (args, { stdin, env, cwd = project } = {}) =>
      exec(
        Deno.execPath(),
        [
          "run",
          "--quiet",
          "-A",
          "--config",
          `${ROOT}/deno.json`,
          `${ROOT}/src/cli/main.ts`,
          ...args,
        ],
        { env: { ...vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "", ...env }, cwd, stdin },
      ),
    [Symbol.dispose]: () => removeWhenFree(base),
  };
}
