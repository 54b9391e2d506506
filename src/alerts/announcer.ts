// Follows the inbox, and hands each need that falls due to the desktop and the phone.

import { readJson, remove, writeJson } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import type { Inbox, Row } from "../session/types.ts";
import { watchInbox } from "../session/watch.ts";
import { expireButtons } from "./buttons.ts";
import { type Shown, showOnDesktop } from "./desktop.ts";
import { alertsFile, noteTrouble } from "./files.ts";
import { type Desktop, knownDesktop } from "./find_desktop.ts";
import { isWatched, needOf, Needs } from "./needs.ts";
import { Phone } from "./phone.ts";
import { topicAt } from "./topic.ts";
import { desktopWords } from "./wording.ts";

/** What the announcer needs of the process that it runs in. */
interface Surroundings {
  env: Env;
  /** Has `step` called soon, since the inbox has changed. */
  wake(): void;
  /** Opens the page, at a session or at the inbox. */
  openPage(desktop: Desktop, session: string | null): void;
}

/** Alerts each time that `step` is called, if anything is due. */
export class Announcer implements Disposable {
  #root: string;
  #needs: Needs;
  #unsent: Set<string>;
  #watching: Disposable;
  #inbox: Inbox | null = null;
  #hasSessions: boolean | null = null;
  #desktop: Desktop | null = null;
  #phone: Phone | null = null;
  #phoneSetUp = "";
  /** Each alert on the desktop, with the needs that it is for. */
  #shown = new Map<Shown, string[]>();

  constructor(readonly surroundings: Surroundings) {
    const { env, wake } = surroundings;
    this.#root = stateDir(env);
    this.#needs = new Needs(readJson<string[]>(alertsFile(this.#root, "told")) ?? []);
    this.#unsent = new Set(readJson<string[]>(alertsFile(this.#root, "unsent")));
    remove(alertsFile(this.#root, "unsent"));
    const onChange = (inbox: Inbox): void => {
      this.#inbox = inbox;
      wake();
    };
    // It runs all day, and nobody is looking at it.
    this.#watching = watchInbox(env, { onChange, onError: () => {}, patience: 3 });
  }

  /** Why there is nothing to do, or `null` if there is, or the inbox is still being read. */
  get idleness(): "no-session" | "no-channel" | null {
    if (this.#hasSessions === null) return null;
    if (!this.#desktop && !this.#phone) return "no-channel";
    return this.#hasSessions ? null : "no-session";
  }

  /** When the next alert is due. */
  get nextAt(): number {
    return this.#needs.nextAt();
  }

  /** The inbox can be a moment behind, so a need is looked at once more before it is announced. */
  async #rowOf(need: string): Promise<Row | null> {
    const known = this.#needs.rowOf(need);
    const row = known && await readRow(this.surroundings.env, known);
    return row && needOf(row) === need ? { ...row, folder: known.folder } : null;
  }

  #setUpPhone(address: string | undefined, withButtons: boolean): void {
    const { env } = this.surroundings;
    const topic = topicAt(env, address);
    const setUp = JSON.stringify([topic, withButtons]);
    if (setUp === this.#phoneSetUp) return;
    this.#phoneSetUp = setUp;
    this.#phone?.[Symbol.dispose]();
    if (!topic) this.#unsent.clear();
    if (!topic || !withButtons) expireButtons(env);
    const rowOf = (need: string): Promise<Row | null> => this.#rowOf(need);
    this.#phone = topic && new Phone({ env, topic, withButtons, unsent: this.#unsent, rowOf });
  }

  async #show(desktop: Desktop, due: Map<string, Row>): Promise<void> {
    const rows = [...due.values()];
    noteTrouble(this.#root, "desktop", null);
    const shown = showOnDesktop(desktop, desktopWords(rows));
    this.#shown.set(shown, [...due.keys()]);
    const outcome = await shown.outcome;
    if (!this.#shown.delete(shown)) return;
    if (outcome === "failed") noteTrouble(this.#root, "desktop", "nothing on the desktop took it");
    if (outcome !== "clicked") return;
    this.surroundings.openPage(desktop, rows.length === 1 ? rows[0]!.session : null);
  }

  #take({ rows }: Inbox): void {
    this.#inbox = null;
    this.#hasSessions = rows.some(isWatched);
    this.#needs.update(rows, Date.now());
    for (const [shown, needs] of this.#shown) {
      if (!needs.some((need) => this.#needs.rowOf(need))) shown.withdraw();
    }
  }

  async #announce(): Promise<void> {
    const due = new Map<string, Row>();
    for (const need of this.#needs.due(Date.now())) {
      const row = await this.#rowOf(need);
      if (row) due.set(need, row);
      else this.#needs.drop(need);
    }
    if (!due.size) return;
    for (const need of due.keys()) {
      this.#needs.tell(need, Date.now());
      if (this.#phone) this.#unsent.add(need);
    }
    if (this.#desktop) this.#show(this.#desktop, due);
    this.#phone?.send();
    writeJson(alertsFile(this.#root, "told"), this.#needs.told);
  }

  /** Takes in the settings and the inbox as they are now, and announces what is due. */
  async step(): Promise<void> {
    // Settings that cannot be read may say "off". They give neither a desktop nor a topic.
    const { settings: { alerts }, broken } = await loadSettings(this.surroundings.env, null);
    this.#needs.afterMs = alerts.afterSeconds * 1000;
    this.#desktop = alerts.desktop && !broken ? knownDesktop(this.#root) : null;
    if (this.#inbox) this.#take(this.#inbox);
    // What the last process left unsent is judged by the inbox, so the phone waits for that.
    if (this.#hasSessions !== null) this.#setUpPhone(alerts.ntfy, alerts.phoneAnswers);
    await this.#announce();
  }

  /** Leaves the next process what this one could not send. */
  handOver(): void {
    writeJson(alertsFile(this.#root, "unsent"), [...this.#unsent]);
  }

  [Symbol.dispose](): void {
    this.#watching[Symbol.dispose]();
    this.#phone?.[Symbol.dispose]();
    for (const shown of this.#shown.keys()) shown.release();
    this.#shown.clear();
  }
}
