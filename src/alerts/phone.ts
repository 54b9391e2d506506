// The line to one topic: alerts wait here until the server takes them, and presses come back.

import { fingerprint } from "../base/fingerprint.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Row } from "../session/types.ts";
import { hasButtonsOut, offerButtons, press, suitsButtons } from "./buttons.ts";
import { type Channel, noteTrouble } from "./files.ts";
import {
  backOffMs,
  causeOf,
  checkButtons,
  type Message,
  NtfyError,
  publish,
  subscribe,
} from "./ntfy.ts";
import { answersTopic, type Topic } from "./topic.ts";
import { phoneBody, phoneBurst, phoneRow, phoneTitle } from "./wording.ts";

/** What a phone is set up with. */
interface PhoneOptions {
  env: Env;
  topic: Topic;
  withButtons: boolean;
  /** The needs to alert of. Each is taken out once it has been sent, or is over. */
  unsent: Set<string>;
  /** A need's row as it is at this moment, or `null` if the need is over. */
  rowOf(need: string): Promise<Row | null>;
}

/** Sends until it is disposed of. It never throws, and nothing waits for it. */
export class Phone implements Disposable {
  #results: Message[] = [];
  #ended = new AbortController();
  #isSending = false;
  #isListening = false;

  constructor(readonly options: PhoneOptions) {
    this.send();
    this.#listen();
  }

  get #isOver(): boolean {
    return this.#ended.signal.aborted;
  }

  #note(channel: Channel, cause: string | null): void {
    if (!this.#isOver) noteTrouble(stateDir(this.options.env), channel, cause);
  }

  #backOff(failures: number, error: unknown): Promise<void> {
    return new Promise((resolve) => {
      const { signal } = this.#ended;
      AbortSignal.any([signal, AbortSignal.timeout(backOffMs(failures, error))]).onabort = () =>
        resolve();
    });
  }

  /** A server that needs a login may turn a button away, and then none is offered. */
  async #takesButtons(): Promise<boolean> {
    const { topic, withButtons } = this.options;
    if (!withButtons || !topic.authorization) return withButtons;
    try {
      await checkButtons(topic);
      return true;
    } catch (error) {
      if (!(error instanceof NtfyError && error.isDenied)) throw error;
      this.#note("buttons", error.message);
      return false;
    }
  }

  async #alertFor(row: Row): Promise<Message> {
    const { env, topic, withButtons } = this.options;
    const title = phoneTitle(row);
    const { body, isWhole } = phoneBody(row);
    if (withButtons && isWhole && await suitsButtons(env, row) && await this.#takesButtons()) {
      this.#note("buttons", null);
      const buttons = offerButtons(env, topic, row);
      this.#listen();
      return { title, body, buttons };
    }
    return { title, body: row.questions.length ? `${body}\nOpen the inbox to answer.` : body };
  }

  /** Sends a press's result, or else one alert for all that are waiting and still wanted. */
  async #sendNext(): Promise<void> {
    const { env, topic, unsent, rowOf } = this.options;
    const needs = this.#results.length ? [] : [...unsent];
    const rows: Row[] = [];
    for (const need of needs) {
      const row = await rowOf(need);
      if (row) rows.push(await phoneRow(env, row));
    }
    const alert = rows.length > 1 ? phoneBurst(rows) : rows[0] && await this.#alertFor(rows[0]);
    const message = alert ? { ...alert, id: fingerprint(needs.join()) } : this.#results[0];
    if (this.#isOver) return;
    if (message) {
      await publish(topic, message);
      this.#note("phone", null);
    }
    if (message && !alert) this.#results.shift();
    for (const need of needs) unsent.delete(need);
  }

  /** Sends what is waiting, for as long as that takes. */
  async send(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    let failures = 0;
    while (!this.#isOver && (this.#results.length || this.options.unsent.size)) {
      try {
        await this.#sendNext();
        failures = 0;
      } catch (error) {
        this.#note("phone", causeOf(error));
        await this.#backOff(++failures, error);
      }
    }
    this.#isSending = false;
  }

  /** Holds a connection to the server for as long as any button is out. */
  async #listen(): Promise<void> {
    const { env, topic, withButtons } = this.options;
    if (!withButtons || this.#isListening) return;
    this.#isListening = true;
    let failures = 0;
    while (!this.#isOver && hasButtonsOut(env, topic)) {
      let failure: unknown;
      try {
        for await (const { event, message } of subscribe(answersTopic(topic), this.#ended.signal)) {
          if (event === "open") this.#note("buttons", null);
          // Only a line that has lasted is known to be good.
          if (event === "keepalive") failures = 0;
          if (event === "keepalive" && !hasButtonsOut(env, topic)) break;
          const result = event === "message" && !this.#isOver && await press(env, topic, message);
          if (!result) continue;
          this.#results.push(result);
          this.send();
        }
      } catch (error) {
        failure = error;
        if (error instanceof NtfyError) this.#note("buttons", error.message);
      }
      await this.#backOff(++failures, failure);
    }
    this.#isListening = false;
  }

  [Symbol.dispose](): void {
    this.#ended.abort();
  }
}
