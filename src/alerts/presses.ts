// Listens for button presses on the answers topic, and tells live presses from missed ones.

import type { Press } from "./buttons.ts";
import { backOff, type NtfyEvent, storedMessages, subscribe } from "./ntfy.ts";
import { answersTopic, type Topic } from "./topic.ts";

/** A press that takes longer than this to arrive was made while the computer was asleep. */
const MAX_DELAY_MS = 30_000;

interface ListenerOptions {
  topic: Topic;
  /** Stops the listener for good. */
  signal: AbortSignal;
  /** The system's clock. Unlike a monotonic clock, it advances while the computer sleeps. */
  wallClock(): number;
  /** Whether any button could still be pressed. */
  hasButtons(): boolean;
  onPress(press: Press): Promise<void>;
  /** Called with the error when the connection fails, and with `null` when it opens. */
  onStatus(error: unknown): void;
}

/** Keeps a connection to the server open for as long as any button could be pressed. */
export class PressListener {
  /** Resolves to whether the latest attempt to connect succeeded. `null` if there is no attempt. */
  #connected: Promise<boolean> | null = null;
  #failures = 0;

  constructor(readonly options: ListenerOptions) {}

  /** Connects, unless it is connected already. Resolves to whether a press would now be heard. */
  connect(): Promise<boolean> {
    if (this.#connected) return this.#connected;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#connected = promise;
    this.#run(resolve);
    return promise;
  }

  async #run(setConnected: (isConnected: boolean) => void): Promise<void> {
    const { signal, hasButtons, onStatus } = this.options;
    let failure: unknown;
    try {
      await this.#listen(() => setConnected(true));
    } catch (error) {
      onStatus(failure = error);
    }
    this.#connected = null;
    setConnected(false);
    await backOff(++this.#failures, failure, signal);
    if (!signal.aborted && hasButtons()) this.connect();
  }

  async #listen(onReady: () => void): Promise<void> {
    const { signal, wallClock, hasButtons, onPress, onStatus } = this.options;
    const topic = answersTopic(this.options.topic);
    // The difference between the two clocks. It grows only if an event arrives late.
    const offsetOf = ({ time }: NtfyEvent): number => wallClock() - Number(time) * 1000;
    let offsetAtOpen = NaN;
    for await (const event of subscribe(topic, signal)) {
      if (signal.aborted) return;
      if (event.event === "open") {
        offsetAtOpen = offsetOf(event);
        // The subscription has only new events. What the server stored before it was missed.
        for await (const { message } of storedMessages(topic)) {
          await onPress({ token: message, isMissed: true });
        }
        onStatus(null);
        onReady();
      } else if (event.event === "message" || event.event === "keepalive") {
        const isOnTime = Math.abs(offsetOf(event) - offsetAtOpen) < MAX_DELAY_MS;
        if (event.event === "message") await onPress({ token: event.message, isMissed: !isOnTime });
        else this.#failures = 0;
        // After a sleep or a change of the clock, a new connection measures the offset again.
        if (!isOnTime || !hasButtons()) return;
      }
    }
  }
}
