import { pause } from "../../../src/base/time.ts";
import type { ScriptedModel } from "./model.ts";
import { isComputing, isHookRunning } from "./processes.ts";
import { Terminal, type TerminalOptions } from "./terminal.ts";
import type { Driver } from "./types.ts";
import { waitUntil } from "./wait.ts";

/** How long a CLI must show no sign of work to count as idle. */
const IDLE_MS = 600;
/** Some CLIs take keys that follow each other closely for a paste or an escape sequence. */
const TYPED_MS = 300;
/** How long a turn may go on after the keys that stop it, before they count as missed. */
const PRESS_AGAIN_MS = 15_000;
/** A CLI that waits for a core looks still without being done, so such time counts for less. */
const COMPUTING_WEIGHT = 0.1;

/** A CLI's interactive screen. Every wait that fails prints the screen. */
export class Screen extends Terminal {
  #driver: Driver;
  #model: ScriptedModel;
  #home: string;

  constructor(options: TerminalOptions & { driver: Driver; model: ScriptedModel }) {
    super(options);
    this.#driver = options.driver;
    this.#model = options.model;
    this.#home = options.env.HOME!;
  }

  /** Sends a prompt, waits until the turn and its hooks are over, and returns the screen. */
  async ask(prompt: string): Promise<string> {
    const before = this.#model.requests.length;
    await this.submit(prompt);
    await this.waitUntil(
      () => this.#model.requests.length > before,
      "the prompt to reach the model",
    );
    return await this.waitForIdle();
  }

  /** Types a prompt or a slash command and presses Enter, without waiting for the outcome. */
  async submit(text: string): Promise<void> {
    this.#model.recover();
    const before = await this.read();
    await this.type(text);
    await this.waitUntil((screen) => screen !== before, "the typed text to show");
    // A running turn animates the screen, which therefore never settles.
    const isBusy = (screen: string) => this.#driver.busy.test(screen);
    await this.#settle({ ms: TYPED_MS, what: "the typing to end", ignoreChange: isBusy });
    await this.press("Enter");
  }

  async compact(): Promise<string> {
    const count = () => this.#model.ofKind("compaction").length;
    const before = count();
    await this.submit(this.#driver.compactCommand);
    await this.waitUntil(() => count() > before, "a compaction request");
    return await this.waitForIdle();
  }

  /** Stops the running turn as a user would. */
  async interrupt(): Promise<string> {
    // A CLI that is short of a core can miss the keys, or take a pair for two single ones.
    let pressedAt = -Infinity;
    await this.waitUntil(async () => {
      if (performance.now() - pressedAt < PRESS_AGAIN_MS) return this.#model.active === 0;
      for (const key of this.#driver.interruptKeys ?? ["Escape"]) {
        await this.press(key);
        await pause(TYPED_MS);
      }
      pressedAt = performance.now();
      return false;
    }, "the request to be dropped");
    // Some CLIs put the interrupted prompt back in the input box, and do not look ready then.
    const isWorking = (screen: string) =>
      Promise.resolve(this.#driver.busy.test(screen) || this.#model.active > 0);
    await this.#settle({ ms: IDLE_MS, what: "the turn to stop", isWorking });
    await this.press("C-u");
    return await this.waitForIdle();
  }

  /** Presses keys one by one, as a user would, and waits for the outcome. */
  async pressInTurn(...keys: string[]): Promise<string> {
    for (const key of keys) {
      await this.press(key);
      await this.#settle({ ms: TYPED_MS, what: `${key} to take effect` });
    }
    return await this.waitForIdle();
  }

  /** Waits for a dialog, and takes its first choice. */
  async confirm(text: RegExp): Promise<void> {
    await this.waitFor(text);
    await this.#answer({ text, keys: ["Enter"] });
  }

  /** Waits for a dialog, then presses each key or types each text, as tmux tells them apart. */
  async answer(dialog: string | RegExp, ...keys: string[]): Promise<void> {
    await this.waitFor(dialog);
    await this.#settle({ ms: IDLE_MS, what: "the dialog to listen", ignoreChange: () => true });
    for (const key of keys) {
      await this.press(key);
      await this.#settle({ ms: TYPED_MS, what: `${key} to be read`, ignoreChange: () => true });
    }
  }

  async quit(): Promise<void> {
    await this.submit(this.#driver.quitCommand);
    await waitUntil(() => this.hasExited(), {
      what: "the CLI to exit",
      explain: () => this.#explain(),
    });
  }

  /** Waits for text on the screen, and returns the screen. */
  waitFor(text: string | RegExp): Promise<string> {
    const shows = (screen: string) =>
      typeof text === "string" ? screen.includes(text) : text.test(screen);
    return this.waitUntil(shows, `"${text}" on the screen`);
  }

  /** Waits until the CLI wants a prompt, no hook or request is running and the screen is still. */
  waitForIdle(): Promise<string> {
    const { ready, busy, dialogs = [] } = this.#driver;
    const isWorking = async (screen: string) => {
      const dialog = dialogs.find(({ text }) => text.test(screen));
      if (dialog) await this.#answer(dialog);
      return Boolean(dialog) || !ready.test(screen) || busy.test(screen) ||
        this.#model.active > 0 || isHookRunning(this.#home);
    };
    return this.#settle({ ms: IDLE_MS, what: "the CLI to be idle", isWorking });
  }

  /** Polls `check` with the screen's text, and returns the screen that passed. */
  async waitUntil(check: (screen: string) => unknown, what = String(check)): Promise<string> {
    let screen = "";
    await waitUntil(async () => {
      const hadExited = await this.hasExited();
      if (await check(screen = await this.read())) return true;
      if (!hadExited) return false;
      throw new Error(`The CLI exited during the wait for ${what}.\n${await this.#explain()}`);
    }, { what, explain: () => this.#explain() });
    return screen;
  }

  async #answer({ text, keys }: { text: RegExp; keys: string[] }): Promise<void> {
    // A dialog is drawn before it listens, and may be the last one still fading.
    await pause(IDLE_MS);
    for (const key of keys) {
      if (text.test(await this.read())) await this.press(key);
      await pause(TYPED_MS);
    }
  }

  #settle({ ms, what, isWorking, ignoreChange }: SettleOptions): Promise<string> {
    let previous: string | undefined;
    let polled = performance.now();
    let stillMs = 0;
    return this.waitUntil(async (screen) => {
      const changed = screen !== previous && !ignoreChange?.(screen);
      const elapsed = (performance.now() - polled) *
        (isComputing(this.#home) ? COMPUTING_WEIGHT : 1);
      stillMs = await isWorking?.(screen) || changed ? 0 : stillMs + elapsed;
      previous = screen;
      polled = performance.now();
      return stillMs >= ms;
    }, what);
  }

  async #explain(): Promise<string> {
    const kinds = this.#model.all.map(({ kind }) => kind).join(", ") || "none";
    return `Requests: ${kinds}\nScreen:\n${await this.read({ scrollback: true })}`;
  }
}

interface SettleOptions {
  ms: number;
  what: string;
  isWorking?(screen: string): Promise<boolean>;
  ignoreChange?(screen: string): boolean;
}
