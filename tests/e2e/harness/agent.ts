import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { exec, tempHome } from "../../support/home.ts";
import { builtProgram } from "../../support/installed.ts";
import { ScriptedModel } from "./model.ts";
import { endProcesses, isHookRunning } from "./processes.ts";
import { Screen } from "./screen.ts";
import { linkTools } from "./tools.ts";
import type { Driver, Home } from "./types.ts";
import { TIMEOUT_MS, waitUntil } from "./wait.ts";

export interface AgentOptions {
  /** The name of the home folder. */
  name?: string;
  /** An older version of the CLI, from those in tests/e2e/tools/install_extras.sh. */
  version?: string;
  env?: Record<string, string>;
}

interface LaunchOptions {
  /** Continues the project's latest session. */
  resume?: boolean;
  /** On screen, has the CLI ask before it runs a command. */
  asking?: boolean;
  /** More arguments for the CLI. */
  args?: string[];
  /** On screen, arguments in place of the driver's own. */
  onlyArgs?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

interface Output {
  code: number;
  stdout: string;
  stderr: string;
}

/** One real CLI in a throwaway home, with a scripted model of its own. Use with `await using`. */
export class Agent {
  readonly home: Home;
  readonly model: ScriptedModel;
  #driver: Driver;
  #scratch: string;

  constructor(driver: Driver, { name, env, version }: AgentOptions = {}) {
    if (!Deno.env.get("PLAIN_SPEAK_E2E_PREPARED")) {
      throw new Error(
        "Run this through `deno task test:e2e`, which cuts the CLIs off the network.",
      );
    }
    this.#driver = driver;
    this.home = tempHome({ name });
    this.#scratch = dirname(this.home.dir);
    const bin = linkTools(driver.program, join(this.#scratch, "bin"), version);
    this.model = new ScriptedModel(driver);
    Object.assign(this.home.vars, {
      PATH: `${bin}:/usr/bin:/bin`,
      TMPDIR: Deno.makeTempDirSync({ dir: this.#scratch }),
      LANG: "C.UTF-8",
      SHELL: "/bin/bash",
      ...driver.prepare(this.home, this.model.url),
      ...env,
    });
  }

  /** Runs the real `install` for this home from the run's one build, and throws if it fails. */
  async setup(args: string[] = []): Promise<Output> {
    const main = `${await builtProgram()}/program/cli/main.js`;
    const install = [Deno.execPath(), "run", "-qA", "--no-config", main, "install", ...args];
    const output = await this.exec(install, { env: { NO_COLOR: "1" } });
    if (output.code !== 0) throw new Error(`Setup failed:\n${output.stdout}${output.stderr}`);
    return output;
  }

  /** Runs one prompt without a screen, and waits for any hook that outlives the CLI. */
  async headless(prompt: string, options: LaunchOptions = {}): Promise<Output> {
    const { program, headlessArgs } = this.#driver;
    this.model.recover();
    const args = [...headlessArgs(prompt, options.resume ?? false), ...options.args ?? []];
    const output = await this.exec([program, ...args], options);
    await waitUntil(() => !isHookRunning(this.home.dir), { what: "the hooks to end" });
    return output;
  }

  /** Runs any command in this home, such as `["claude", "plugin", "list"]`. */
  async exec(
    command: string[],
    { env, cwd = this.home.project }: LaunchOptions = {},
  ): Promise<Output> {
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      endProcesses(this.home.dir);
    }, TIMEOUT_MS);
    const output = await exec("/usr/bin/env", command, { env: { ...this.home.vars, ...env }, cwd })
      .finally(() => clearTimeout(timer));
    if (timedOut) throw new Error(`${command[0]} did not end:\n${output.stdout}${output.stderr}`);
    return output;
  }

  /** Opens the interactive screen, and waits until it takes a prompt. */
  async open(options: LaunchOptions & { columns?: number; rows?: number } = {}): Promise<Screen> {
    const { resume = false, args = [] } = options;
    const driver = this.#driver;
    const screen = this.#newScreen(options);
    const launch = options.onlyArgs ??
      (options.asking && driver.askingArgs || driver.screenArgs(resume));
    await screen.start([driver.program, ...launch, ...args]);
    if (resume && driver.resumed) await screen.waitFor(driver.resumed);
    await screen.waitForIdle();
    return screen;
  }

  /** Runs one prompt as `headless` does, but typed at a terminal. Returns what that shows. */
  async headlessAtTerminal(prompt: string, options: LaunchOptions = {}): Promise<string> {
    const { program, headlessArgs } = this.#driver;
    const screen = this.#newScreen(options);
    this.model.recover();
    await screen.start([program, ...headlessArgs(prompt, options.resume ?? false)]);
    await waitUntil(async () => await screen.hasExited() && !isHookRunning(this.home.dir), {
      what: "the run to end",
      explain: () => screen.read(),
    });
    return await screen.read({ scrollback: true });
  }

  #newScreen(options: LaunchOptions & { columns?: number; rows?: number }): Screen {
    const { cwd = this.home.project, columns = 80, rows = 60 } = options;
    return new Screen({
      driver: this.#driver,
      model: this.model,
      socket: join(Deno.makeTempDirSync({ dir: this.#scratch }), "tmux"),
      env: { ...this.home.vars, ...options.env },
      cwd,
      columns,
      rows,
    });
  }

  /** The paths of the main conversations' transcripts, oldest first. */
  transcripts(): string[] {
    const { folder, name } = this.#driver.transcripts;
    const root = join(this.home.dir, folder);
    if (!existsSync(root)) return [];
    const changed = (path: string) => Number(Deno.statSync(path).mtime);
    return readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => name.test(path))
      .map((path) => join(root, path))
      .sort((a, b) => changed(a) - changed(b));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await endProcesses(this.home.dir);
    await this.model.close();
    this.home[Symbol.dispose]();
  }
}
