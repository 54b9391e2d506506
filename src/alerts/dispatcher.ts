// Follows the inbox, and passes each alert that is due to the desktop and the phone.

import { readJson, writeJson } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { AlertSettings } from "../config/schema.ts";
import type { Desktop } from "../platform/desktop.ts";
import type { Notifier } from "../platform/notifications/mod.ts";
import { readRow } from "../session/list.ts";
import type { Inbox, Row } from "../session/types.ts";
import { watchInbox } from "../session/watch.ts";
import { Attention } from "./attention.ts";
import { forgetButtons } from "./buttons.ts";
import { alertContent } from "./content.ts";
import { DesktopAlerts } from "./desktop.ts";
import { alertsFile } from "./files.ts";
import { Phone } from "./phone.ts";
import { alertIdOf, AlertSchedule, isFinished, isWatched } from "./schedule.ts";
import { recordedDesktop } from "./start.ts";
import { topicAt } from "./topic.ts";
import { desktopText } from "./wording.ts";

/** How soon to check again whether the user is still typing. */
const RECHECK_MS = 2000;

interface DispatcherOptions {
  env: Env;
  /** The time in milliseconds: from a monotonic clock, and from the system's clock. */
  clock: { monotonic(): number; wall(): number };
  notifier(): Notifier;
  /** Asks for `step` to be called soon, because the inbox has changed. */
  wake(): void;
  /** The command that opens the page, at a session or at the inbox. */
  pageCommand(session: string | null): string[];
}

/** Raises the alerts that are due each time `step` is called. */
export class AlertDispatcher implements Disposable {
  #root: string;
  #schedule: AlertSchedule;
  /** Alerts for the phone, which wait until the user is away. A copy on disk survives a kill. */
  #unsent: string[];
  #attention: Attention;
  #watcher: Disposable;
  #newInbox: Inbox | null = null;
  /** The sessions that can raise alerts. `null` until the inbox has been read. */
  #sessions: Row[] | null = null;
  #desktop: Desktop | null = null;
  #desktopAlerts: DesktopAlerts;
  #phone: Phone | null = null;
  #phoneSettings = "";

  constructor(readonly options: DispatcherOptions) {
    const { env, clock, wake, notifier, pageCommand } = options;
    const root = this.#root = stateDir(env);
    this.#schedule = new AlertSchedule(readJson<string[]>(alertsFile(root, "told")) ?? []);
    this.#unsent = readJson<string[]>(alertsFile(root, "unsent")) ?? [];
    this.#attention = new Attention(env, clock.wall);
    const applies = (id: string): boolean => Boolean(this.#schedule.rowOf(id));
    this.#desktopAlerts = new DesktopAlerts({ root, notifier, pageCommand, applies });
    const onChange = (inbox: Inbox): void => {
      this.#newInbox = inbox;
      wake();
    };
    // This runs all day, so it polls less often than a viewer does.
    this.#watcher = watchInbox(env, { onChange, onError: () => {}, slowdown: 3 });
  }

  /** Why there is nothing to do. `null` if there is work, or the inbox has not been read yet. */
  get idleReason(): "no-session" | "no-channel" | null {
    if (!this.#sessions) return null;
    if (!this.#desktop && !this.#phone) return "no-channel";
    return this.#sessions.length ? null : "no-session";
  }

  /** When the next alert is due, on the monotonic clock. */
  get nextAt(): number {
    return this.#schedule.nextAt();
  }

  /** The watcher can lag, so a session is read again before its alert is sent. */
  async #currentRow(id: string): Promise<Row | null> {
    const known = this.#schedule.rowOf(id);
    const row = known && await readRow(this.options.env, known);
    return row && alertIdOf(row) === id ? { ...row, folder: known.folder } : null;
  }

  #setUnsent(ids: string[]): void {
    if (!ids.length && !this.#unsent.length) return;
    this.#unsent = ids;
    writeJson(alertsFile(this.#root, "unsent"), ids);
  }

  #connectPhone({ ntfy, phoneAnswers: withButtons }: AlertSettings): void {
    const { env, clock } = this.options;
    const topic = topicAt(env, ntfy);
    const settings = JSON.stringify([topic, withButtons]);
    if (settings === this.#phoneSettings) return;
    this.#phoneSettings = settings;
    this.#phone?.[Symbol.dispose]();
    this.#phone = topic && new Phone({
      env,
      topic,
      withButtons,
      wallClock: clock.wall,
      waiting: () => this.#unsent.length && !this.#attention.isPresent() ? this.#unsent : [],
      onDone: (ids) => this.#setUnsent(this.#unsent.filter((id) => !ids.includes(id))),
      rowOf: (id) => this.#currentRow(id),
    });
    if (!topic) this.#setUnsent([]);
    if (!topic || !withButtons) forgetButtons(env);
  }

  #applyInbox({ rows }: Inbox): void {
    const { clock } = this.options;
    this.#newInbox = null;
    this.#sessions = rows.filter(isWatched);
    this.#schedule.update(rows, clock.monotonic(), clock.wall());
    this.#desktopAlerts.withdrawOutdated();
  }

  async #dueAlerts({ finished }: AlertSettings): Promise<Map<string, Row>> {
    const now = this.options.clock.monotonic();
    const due = new Map<string, Row>();
    for (const id of this.#schedule.due(now)) {
      const row = await this.#currentRow(id);
      if (!row) this.#schedule.drop(id);
      else if (!finished && isFinished(row)) this.#schedule.skip(id);
      else if (this.#attention.isTypingIn(row)) this.#schedule.hold(id, now + RECHECK_MS);
      else due.set(id, row);
    }
    return due;
  }

  async #raise(due: Map<string, Row>): Promise<void> {
    const { env, clock } = this.options;
    const [ids, rows] = [[...due.keys()], [...due.values()]];
    for (const id of ids) this.#schedule.markRaised(id, clock.monotonic());
    if (this.#desktop) {
      const text = desktopText(await Promise.all(rows.map((row) => alertContent(env, row))));
      const session = rows.length === 1 ? rows[0]!.session : null;
      this.#desktopAlerts.show(this.#desktop, { text, ids, session });
    }
    // In this order, a kill between the two writes cannot lose the phone's alert.
    if (this.#phone) this.#setUnsent([...new Set([...this.#unsent, ...ids])]);
    writeJson(alertsFile(this.#root, "told"), this.#schedule.raised);
  }

  /** Reads the settings, applies the latest inbox, and raises the alerts that are due. */
  async step(): Promise<void> {
    // Settings that cannot be read may say "off", so they give no desktop and no topic.
    const { settings: { alerts }, broken } = await loadSettings(this.options.env, null);
    this.#schedule.afterMs = alerts.afterSeconds * 1000;
    this.#desktop = alerts.desktop && !broken ? recordedDesktop(this.#root) : null;
    if (this.#newInbox) this.#applyInbox(this.#newInbox);
    // Alerts that the previous process left unsent are checked against the inbox.
    if (!this.#sessions) return;
    this.#connectPhone(alerts);
    const mayAlert = this.#unsent.length || this.nextAt <= this.options.clock.monotonic();
    if (mayAlert) await this.#attention.findTerminals(this.#sessions);
    const due = mayAlert ? await this.#dueAlerts(alerts) : new Map();
    if (due.size) await this.#raise(due);
    this.#phone?.send();
  }

  [Symbol.dispose](): void {
    this.#watcher[Symbol.dispose]();
    this.#phone?.[Symbol.dispose]();
    this.#desktopAlerts[Symbol.dispose]();
  }
}
