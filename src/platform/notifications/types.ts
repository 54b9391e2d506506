import type { Desktop } from "../desktop.ts";

/** A desktop notification. Its text must never be in a process's arguments, which others can list. */
export interface Notification {
  title: string;
  body: string;
  /** A program and its arguments, run when the notification is clicked. */
  clickCommand?: string[];
}

/** A notification that the desktop has accepted. */
export interface ShownNotification {
  /** Whether it was clicked and the caller should run `clickCommand`. Resolves once it is gone. */
  clicked: Promise<boolean>;
  /** Takes it off the screen, where the system allows that. */
  withdraw(): void;
  /** Stops waiting for a click, and leaves it on the screen. */
  release(): void;
}

/** One system's notifications. */
export interface Notifier {
  /** Rejects if the desktop does not accept the notification. */
  show(desktop: Desktop, notification: Notification): Promise<ShownNotification>;
  /** What the user should check if an accepted notification does not appear. */
  advice(): string;
}

/** How long a desktop may take to accept a notification. */
export const SHOW_TIMEOUT_MS = 20_000;
