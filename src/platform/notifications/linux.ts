// Notifications on Linux, through the desktop's D-Bus notification service.

import type { MessageBus } from "@homebridge/dbus-native";
import { busSocket, type Desktop } from "../desktop.ts";
import {
  type Notification,
  type Notifier,
  SHOW_TIMEOUT_MS,
  type ShownNotification,
} from "./types.ts";

/** The part of the library that its own types leave out. */
interface DBusLibrary {
  sessionBus(options: { socket: string; authMethods: string[] }): MessageBus;
}

interface Signal {
  interface?: string;
  member?: string;
  body?: unknown[];
}

const NOTIFICATIONS = "org.freedesktop.Notifications";
const SERVICE = {
  destination: NOTIFICATIONS,
  interface: NOTIFICATIONS,
  path: "/org/freedesktop/Notifications",
};
const BUS = {
  destination: "org.freedesktop.DBus",
  interface: "org.freedesktop.DBus",
  path: "/org/freedesktop/DBus",
};
/** The action that a click on the notification itself invokes. */
const CLICK = "default";
const DEFAULT_EXPIRY = -1;

function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** One connection to a session bus. */
class Connection {
  /** Resolves when the connection has ended, for any reason. */
  ended: Promise<void>;

  constructor(readonly bus: MessageBus) {
    this.ended = new Promise((resolve) => {
      bus.connection.on("error", () => resolve());
      bus.connection.stream.on("close", () => resolve());
    });
  }

  call<T>(message: object): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const fail = (cause: string): void => reject(new Error(`the desktop ${cause}`));
      AbortSignal.timeout(SHOW_TIMEOUT_MS).onabort = () => fail("did not answer in time");
      this.ended.then(() => fail("cannot be reached"));
      this.bus.invoke(message, (error, value) => {
        if (!error) resolve(value);
        else if (error.name.endsWith(".ServiceUnknown")) fail("has no notification service");
        else fail(`refused the alert (${error.name})`);
      });
    });
  }

  close(): void {
    this.bus.connection.stream.destroy();
  }
}

async function notify(
  connection: Connection,
  { title, body, clickCommand }: Notification,
): Promise<number> {
  const rule = `type='signal',interface='${NOTIFICATIONS}'`;
  await connection.call({ ...BUS, member: "AddMatch", signature: "s", body: [rule] });
  const capabilities = await connection.call<string[]>({ ...SERVICE, member: "GetCapabilities" });
  const text = capabilities.includes("body-markup") ? escapeMarkup(body) : body;
  const actions = clickCommand && capabilities.includes("actions") ? [CLICK, "Open"] : [];
  return await connection.call<number>({
    ...SERVICE,
    member: "Notify",
    signature: "susssasa{sv}i",
    body: ["Plain Speak", 0, "", title, text, actions, [], DEFAULT_EXPIRY],
  });
}

async function show(desktop: Desktop, notification: Notification): Promise<ShownNotification> {
  const library = (await import("@homebridge/dbus-native")).default as unknown as DBusLibrary;
  const bus = library.sessionBus({ socket: busSocket(desktop), authMethods: ["EXTERNAL"] });
  const connection = new Connection(bus);
  const id = await notify(connection, notification).catch((error) => {
    connection.close();
    throw error;
  });
  const release = (): void => connection.close();
  function withdraw(): void {
    connection.call({ ...SERVICE, member: "CloseNotification", signature: "u", body: [id] })
      .then(release, release);
  }
  let isClicked = false;
  bus.connection.on("message", ({ interface: source, member, body = [] }: Signal) => {
    if (source !== NOTIFICATIONS || body[0] !== id) return;
    if (member === "NotificationClosed") release();
    if (member !== "ActionInvoked") return;
    isClicked = true;
    // Some services leave a clicked notification on the screen.
    withdraw();
  });
  return { clicked: connection.ended.then(() => isClicked), release, withdraw };
}

/** The Linux notifier. */
export const linuxNotifier: Notifier = {
  show,
  advice: () =>
    `Check that Do Not Disturb is off. A bare window manager also needs a notification
service, such as dunst or mako.`,
};
