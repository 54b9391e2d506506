import { exec } from "../../support/home.ts";
import { waitUntil } from "./wait.ts";

const END_MARK = "[end of output]";

export interface TerminalOptions {
  socket: string;
  cwd: string;
  env: Record<string, string>;
  columns: number;
  rows: number;
}

interface ReadOptions {
  /** Keeps the colour codes. */
  colour?: boolean;
  /** Includes the lines that scrolled away. A full-screen CLI has none: give it more `rows`. */
  scrollback?: boolean;
}

/** One program in a tmux server of its own. */
export class Terminal {
  #options: TerminalOptions;

  constructor(options: TerminalOptions) {
    this.#options = options;
  }

  async start(command: string[]): Promise<void> {
    const { columns, rows } = this.#options;
    await this.#tmux(
      ...["start-server", ";"],
      // The last screen of a program that died is the best clue to why.
      ...["set", "-g", "remain-on-exit", "on", ";"],
      ...["set", "-g", "status", "off", ";"],
      ...["set", "-g", "history-limit", "10000", ";"],
      ...["set", "-g", "focus-events", "on", ";"],
      ...["set", "-g", "default-terminal", "tmux-256color", ";"],
      ...["set", "-s", "escape-time", "0", ";"],
      // With `env` in front, tmux never hands the command to a shell.
      ...["new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "env", ...command],
    );
  }

  /**
   * Starts a command for `waitForOutput`. A shell keeps the pane open after the command exits,
   * because tmux discards unread output when the pane's process exits.
   */
  async startAndKeepOpen(command: string[]): Promise<void> {
    await this.start(["sh", "-c", `"$@"; printf '\\n${END_MARK}'; read line`, "sh", ...command]);
  }

  /** Waits for the command of `startAndKeepOpen` to exit, and returns all that it printed. */
  async waitForOutput(): Promise<string> {
    const read = () => this.read({ scrollback: true });
    await waitUntil(async () => (await read()).endsWith(END_MARK), { explain: read });
    return (await read()).slice(0, -END_MARK.length);
  }

  async read({ colour, scrollback }: ReadOptions = {}): Promise<string> {
    const flags = [...colour ? ["-e"] : [], ...scrollback ? ["-S", "-"] : []];
    return (await this.#tmux("capture-pane", "-p", ...flags)).trimEnd();
  }

  /** Presses keys by their tmux names, such as `Enter`, `Escape` and `C-o`. */
  async press(...keys: string[]): Promise<void> {
    await this.#tmux("send-keys", ...keys);
  }

  /** Types one line. Several lines are pasted, so that no line break sends them. */
  async type(text: string): Promise<void> {
    const bytes = Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16));
    if (!text.includes("\n")) await this.#tmux("send-keys", "-H", ...bytes);
    else await this.#tmux("set-buffer", "--", text, ";", "paste-buffer", "-p");
  }

  /** Clicks the last place that shows a text, in a program that listens to the mouse. */
  async click(text: string, times = 1): Promise<void> {
    const lines = (await this.read()).split("\n");
    const row = lines.findLastIndex((line) => line.includes(text));
    if (row < 0) throw new Error(`Nothing to click: "${text}" is not in\n${lines.join("\n")}`);
    const place = `\x1b[<0;${lines[row]!.indexOf(text) + 1};${row + 1}`;
    await this.type(`${place}M${place}m`.repeat(times));
  }

  async pid(): Promise<number> {
    return Number(await this.#tmux("display-message", "-p", "#{pane_pid}"));
  }

  async hasExited(): Promise<boolean> {
    return (await this.#tmux("display-message", "-p", "#{pane_dead}")).trim() === "1";
  }

  async #tmux(...args: string[]): Promise<string> {
    const { socket, env, cwd } = this.#options;
    const result = await exec("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
      env,
      cwd,
    });
    if (result.code !== 0) throw new Error(`tmux ${args[0]} failed: ${result.stderr}`);
    return result.stdout;
  }
}
