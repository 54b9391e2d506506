// Sends alerts and the results of button presses to one topic, retrying until the server has them.

import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Row } from "../session/types.ts";
import { canHaveButtons, handlePress, hasButtons, makeButtons } from "./buttons.ts";
import { alertContent } from "./content.ts";
import { type Channel, recordFailure } from "./files.ts";
import {
  backOff,
  causeOf,
  checkButtons,
  type Message,
  NtfyError,
  publish,
  wasPublished,
} from "./ntfy.ts";
import { PressListener } from "./presses.ts";
import type { Topic } from "./topic.ts";
import { alertTitle, combinedText, phoneBody } from "./wording.ts";

interface PhoneOptions {
  env: Env;
  topic: Topic;
  withButtons: boolean;
  wallClock(): number;
  /** The ids of the alerts to send now. */
  waiting(): string[];
  /** Called with the ids of alerts that were sent or no longer apply. */
  onDone(ids: string[]): void;
  /** An alert's current row, or `null` if the alert no longer applies. */
  rowOf(id: string): Promise<Row | null>;
}

/** The connection to the user's phone. It works in the background and never throws. */
export class Phone implements Disposable {
  #pressResults: Message[] = [];
  #disposed = new AbortController();
  #listener: PressListener;
  #isSending = false;
  /** A message that the server may have accepted without replying, and when it was first sent. */
  #unconfirmed: { id?: string; at: number } | null = null;

  constructor(readonly options: PhoneOptions) {
    const { env, topic, withButtons, wallClock } = options;
    this.#listener = new PressListener({
      topic,
      wallClock,
      signal: this.#disposed.signal,
      hasButtons: () => hasButtons(env, topic),
      onStatus: (error) => this.#record("buttons", error),
      onPress: async (press) => {
        const result = await handlePress(env, topic, press);
        if (result) this.#pressResults.push(result);
        this.send();
      },
    });
    if (withButtons && hasButtons(env, topic)) this.#listener.connect();
  }

  get #isDisposed(): boolean {
    return this.#disposed.signal.aborted;
  }

  #record(channel: Channel, error: unknown): void {
    if (this.#isDisposed) return;
    recordFailure(stateDir(this.options.env), channel, error ? causeOf(error) : null);
  }

  /** Whether the server would accept a press, which has no login, and we would hear it. */
  async #wouldButtonsWork(): Promise<boolean> {
    const { topic } = this.options;
    try {
      if (topic.authorization) await checkButtons(topic);
    } catch (error) {
      if (!(error instanceof NtfyError && error.isDenied)) throw error;
      this.#record("buttons", error);
      return false;
    }
    this.#record("buttons", null);
    return await this.#listener.connect();
  }

  async #alertFor(rows: Row[], id: string): Promise<Message> {
    const { env, topic, withButtons } = this.options;
    const sessions = await Promise.all(rows.map((row) => alertContent(env, row)));
    const isUrgent = sessions.some(({ isFinished }) => !isFinished);
    if (rows.length > 1) {
      const { title, body } = combinedText(sessions);
      return { id, isUrgent, title, body: `${body}\nOpen the inbox to see them.` };
    }
    const [row, session] = [rows[0]!, sessions[0]!];
    const { body, isComplete } = phoneBody(session);
    const alert = { id, isUrgent, title: alertTitle(session), body };
    if (!session.questions.length) return alert;
    const isAnswerable = withButtons && isComplete && await canHaveButtons(env, row);
    return isAnswerable && await this.#wouldButtonsWork()
      ? { ...alert, buttons: makeButtons(env, row, { topic, message: id }) }
      : { ...alert, body: `${body}\nOpen the inbox to answer.` };
  }

  /** Servers before ntfy 2.16 do not replace a repeated message, so a retry first looks for it. */
  async #publishOnce(message: Message): Promise<void> {
    const { topic } = this.options;
    const earlier = this.#unconfirmed?.id === message.id ? this.#unconfirmed : null;
    this.#unconfirmed = earlier ?? { id: message.id, at: performance.now() };
    const isThere = earlier &&
      await wasPublished(topic, message, performance.now() - earlier.at).catch(() => false);
    if (!isThere && !this.#isDisposed) await publish(topic, message);
    this.#unconfirmed = null;
    this.#record("phone", null);
  }

  /** Sends one message for all the waiting alerts that still apply. */
  async #sendAlerts(): Promise<void> {
    const { waiting, rowOf, onDone } = this.options;
    const ids = waiting();
    const rows = (await Promise.all(ids.map(rowOf))).filter((row) => row !== null);
    if (rows.length) await this.#publishOnce(await this.#alertFor(rows, fingerprint(ids.join())));
    if (!this.#isDisposed) onDone(ids);
  }

  async #sendPressResult(): Promise<void> {
    await this.#publishOnce(this.#pressResults[0]!);
    this.#pressResults.shift();
  }

  /** Sends everything that is waiting, however many attempts that takes. */
  async send(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let failures = 0; !this.#isDisposed;) {
      try {
        if (this.#pressResults.length) await this.#sendPressResult();
        else if (this.options.waiting().length) await this.#sendAlerts();
        else break;
        failures = 0;
      } catch (error) {
        this.#record("phone", error);
        await backOff(++failures, error, this.#disposed.signal);
      }
    }
    this.#isSending = false;
  }

  [Symbol.dispose](): void {
    this.#disposed.abort();
  }
}
