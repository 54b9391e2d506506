// Plain Speak's plugin for OpenCode. `plain-speak install` writes this file and replaces any edits.
// It tells the hook what happened and does what the hook answers, and it submits the user's answers
// from the inbox. It runs inside OpenCode, where a throw fails the user's turn and console output is
// drawn over the screen. It is installed alone, so it can import nothing of ours.

import { execFile, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { isMainThread } from "node:worker_threads";

/** The hook's path. A project's copy has none, and finds the hook of whoever runs it. */
const LAUNCHER: string | null = null;
/** OpenCode would wait for us without limit. */
const DEADLINE_MS = 10_000;
/** For where the outbox cannot be watched. */
const OUTBOX_POLL_MS = 250;
/** As in shared/outbox/letter.ts, which describes the outbox. */
const LETTER_LIFE_MS = 4000;
/** Titles and summaries use the session's id, so their opening words are all that tells them apart. */
const SIDE_REQUEST = /^\s*You are a (title generator|context summarization agent)/;

// deno-lint-ignore no-explicit-any -- OpenCode's types are in a package that we may not depend on
type Data = any;
type Message = { info: Data; parts: Data[] };
type Hooks = Record<string, (input?: Data, output?: Data) => Promise<void>>;

/** What the hook answers. */
export interface Answer {
  directive?: string;
  /** The directive that was given earlier still holds. */
  keep?: boolean;
  line?: string;
  notice?: string;
  ask?: string;
}

interface Session {
  info: Data;
  directive?: string;
  /** The id of the user's latest prompt, and the messages from there on. */
  turn?: string;
  messages: Map<string, Message>;
  /** The line that goes with each prompt. Old ones stay, so that the provider's cache holds. */
  lines: Map<string, string>;
  holds: Set<string>;
  /** The hook's runs, one after another, since OpenCode does not wait for an event's handler. */
  queue: Promise<unknown>;
  isCompacting?: boolean;
  isOpen?: boolean;
  isBusy?: boolean;
  /** The answer that OpenCode has been handed, and what to call when it has come as a prompt. */
  handed?: { text: string; onPrompt(): void };
}

function inTime<T>(work: Promise<T>, onLate?: () => void): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => (reject(new Error("Too slow")), onLate?.()), DEADLINE_MS);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function ourFolder(variable: string, fallback: string): string {
  const { [variable]: base, HOME, USERPROFILE } = process.env;
  return `${base || `${HOME || USERPROFILE}/${fallback}`}/plain-speak`;
}

function dataFolder(): string {
  return LAUNCHER ? dirname(LAUNCHER) : ourFolder("XDG_DATA_HOME", ".local/share");
}

function isScripted(): boolean {
  return isMainThread && process.argv.includes("run");
}

function hookCall(event: string): { launcher: string; args: string[]; shell: boolean } {
  const isWindows = process.platform === "win32";
  const launcher = LAUNCHER ?? `${dataFolder()}/hook${isWindows ? ".cmd" : ""}`;
  const args = ["opencode", event, LAUNCHER ? "user" : "project"];
  if (!isWindows) return { launcher, args, shell: false };
  // A batch file starts only through a shell.
  return {
    launcher: `"${launcher.replaceAll("/", "\\")}" ${args.join(" ")}`,
    args: [],
    shell: true,
  };
}

async function runHook(event: string, payload: object): Promise<Answer> {
  const { launcher, args, shell } = hookCall(event);
  const how = { shell, windowsHide: true };
  const input = JSON.stringify(payload);
  // `opencode run` exits at its first idle, so only blocking lets the hook finish. If `dispose`
  // waits instead, OpenCode starts up again meanwhile, and leaves a lock that stalls its next run.
  if (isScripted()) {
    const options = { ...how, input, timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
    return JSON.parse(spawnSync(launcher, args, options).stdout?.toString() || "{}");
  }
  const child = spawn(launcher, args, { ...how, stdio: ["pipe", "pipe", "ignore"] });
  const printed = new Promise<string>((resolve, reject) => {
    let text = "";
    child.on("error", reject).on("close", () => resolve(text));
    child.stdout.setEncoding("utf8").on("data", (chunk) => text += chunk);
    child.stdin.on("error", () => {}).end(input);
  });
  return JSON.parse(await inTime(printed, () => child.kill("SIGKILL")) || "{}");
}

/** What plugins and OpenCode write to the agent, our own request included, begins no turn. */
function beginsTurn(parts: Data[]): boolean {
  return parts.some(({ synthetic, ignored }) => !synthetic && !ignored);
}

/** Keeps a turn as it happens: under `opencode run` there is no time to fetch it afterwards. */
function remember({ messages }: Session, { info, part }: Data): void {
  // OpenCode also updates the messages of earlier turns.
  const [prompt] = messages.values();
  if (info && prompt && info.time.created >= prompt.info.time.created) {
    messages.set(info.id, { info, parts: messages.get(info.id)?.parts ?? [] });
  }
  const message = messages.get(part?.messageID);
  if (!message) return;
  const { id, type, tool, synthetic, ignored, metadata } = part;
  const text = type === "text" ? part.text : undefined;
  const at = message.parts.findIndex((known) => known.id === id);
  const kept = { id, type, tool, text, synthetic, ignored, metadata };
  message.parts[at < 0 ? message.parts.length : at] = kept;
}

/** Sends a message as the last one was sent, or a plan session would come back as a build session. */
function sendMessage(client: Data, session: Session, part: Data): Promise<Data> {
  const last = [...session.messages.values()].findLast(({ info }) => info.role === "user")!;
  const { agent, model, system } = last.info;
  const body = { agent, model, variant: model?.variant, system, parts: [part] };
  return inTime(client.session.promptAsync({ path: { id: session.info.id }, body }));
}

function listeningMark({ info }: Session): string {
  return `${dataFolder()}/listening/opencode.${info.id}`;
}

function isAnsweringOff(): boolean {
  const settings = `${ourFolder("XDG_CONFIG_HOME", ".config")}/config.json`;
  return fs.existsSync(settings) &&
    /^[^/\n]*"answering"\s*:\s*false/m.test(fs.readFileSync(settings, "utf8"));
}

/** Submits an answer unless it has gone stale, and gives the receipt. */
async function submitLetter(client: Data, session: Session, letter: Data): Promise<string> {
  if (isAnsweringOff()) return "switched-off";
  const { data } = await inTime<Data>(client.session.get({ path: { id: session.info.id } }));
  if (session.holds.size) return "dialog";
  // After `/undo`, the card is no longer in the conversation.
  if (session.turn !== letter.turn || data?.revert) return "moved-on";
  if (session.isBusy) return "busy";
  if (!(Math.abs(Date.now() - letter.at) < LETTER_LIFE_MS)) return "not-taken";
  const { text } = letter;
  const prompted = new Promise<void>((onPrompt) => session.handed = { text, onPrompt });
  const sent = await sendMessage(client, session, { type: "text", text });
  if (sent?.error) return "host-error";
  // Nothing tells that the screen has left a session, as with `/new`, so it is brought back.
  const body = { type: "tui.session.select", properties: { sessionID: session.info.id } };
  if (!isMainThread) await inTime(client.tui.publish({ body })).catch(() => {});
  await inTime(prompted);
  return "sent";
}

/** The session that the screen was started on. No event tells, and our worker has no arguments. */
async function resumedId(client: Data): Promise<string | undefined> {
  const command = await new Promise<string>((resolve) =>
    execFile("ps", ["-ww", "-o", "args=", "-p", `${process.pid}`], (_, out) => resolve(out))
  );
  if (/ --(fork|prompt)\b/.test(command)) return;
  const named = / (?:--session|-s)[ =](\S+)/.exec(command)?.[1];
  if (named || !/ (--continue|-c)\s/.test(command)) return named;
  const { data } = await inTime<Data>(client.session.list());
  return data.filter(({ parentID }: Data) => !parentID)
    .sort((a: Data, b: Data) => b.time.updated - a.time.updated)[0]?.id;
}

async function takeLetter(client: Data, session: Session): Promise<void> {
  const base = `${dataFolder()}/outbox/opencode.${session.info.id}`;
  if (!fs.existsSync(`${base}.letter`)) return;
  // This fails if the sender has just withdrawn it.
  fs.renameSync(`${base}.letter`, `${base}.taken`);
  const letter = JSON.parse(fs.readFileSync(`${base}.taken`, "utf8"));
  fs.rmSync(`${base}.taken`);
  const receipt = await submitLetter(client, session, letter).catch(() => "unconfirmed");
  fs.writeFileSync(`${base}.reply`, JSON.stringify({ id: letter.id, receipt }));
}

/** Calls back when the outbox may have changed. Gives the means to stop. */
function watchOutbox(onChange: () => void): () => void {
  const outbox = `${dataFolder()}/outbox`;
  fs.mkdirSync(outbox, { recursive: true, mode: 0o700 });
  try {
    const watcher = fs.watch(outbox, { persistent: false }, onChange).on("error", () => {});
    return () => watcher.close();
  } catch {
    const timer = setInterval(onChange, OUTBOX_POLL_MS);
    (timer as Data).unref?.();
    return () => clearInterval(timer);
  }
}

function hooksFor({ client, directory }: Data): Hooks {
  const sessions = new Map<string, Session>();
  const parents = new Map<string, string>();
  const mainSession = (id: string): Session | undefined =>
    parents.has(id) ? mainSession(parents.get(id)!) : sessions.get(id);

  let onScreen: Session | undefined;
  let stopWatching: (() => void) | undefined;

  function listen(session: Session): void {
    // After an uninstall has deleted our folder, this must not bring it back.
    if (isScripted() || !fs.existsSync(dataFolder())) return;
    fs.mkdirSync(dirname(listeningMark(session)), { recursive: true, mode: 0o700 });
    fs.writeFileSync(listeningMark(session), "");
    // Anew each time, since a reinstall may have replaced the folder.
    stopWatching?.();
    stopWatching = watchOutbox(() =>
      sessions.forEach((session) => takeLetter(client, session).catch(() => {}))
    );
  }

  function dispose(): void {
    stopWatching?.();
    for (const session of sessions.values()) {
      if (session.isOpen) tell(session, "ended");
      fs.rmSync(listeningMark(session), { force: true });
    }
  }

  function tell(session: Session, event: string, fields: object = {}): Promise<Answer> {
    const { info, turn } = session;
    const payload = { session: info, turn, directory, argv: process.argv, isMainThread, ...fields };
    return session.queue = session.queue.then(() => runHook(event, payload)).catch(() => ({}));
  }

  async function open(id: string): Promise<Session | undefined> {
    const { data: info } = await inTime<Data>(client.session.get({ path: { id } }));
    if (info.parentID) return void parents.set(id, info.parentID);
    const empty = { messages: new Map(), lines: new Map(), holds: new Set<string>() };
    if (!sessions.has(id)) sessions.set(id, { info, ...empty, queue: Promise.resolve() });
    return sessions.get(id);
  }

  /** A screen shows one session. The one that it has left, as with `/new`, is over unless it runs. */
  function showOnScreen(session: Session): void {
    if (onScreen && onScreen !== session && !onScreen.isOpen) tell(onScreen, "ended");
    onScreen = session;
  }

  /** Takes up a resumed session, so that its card can be answered before anything is typed. */
  async function resume(): Promise<void> {
    const id = await resumedId(client);
    const session = id && await open(id);
    if (!session) return;
    const { data } = await inTime<Data>(client.session.messages({ path: { id } }));
    const prompt = (data as Message[])
      .findLast(({ info, parts }) => info.role === "user" && beginsTurn(parts));
    if (!prompt || onScreen) return;
    onScreen = session;
    session.turn = prompt.info.id;
    session.messages = new Map([[prompt.info.id, prompt]]);
    listen(session);
    await tell(session, "resumed");
  }

  async function onPrompt({ sessionID }: Data, { message, parts }: Data): Promise<void> {
    if (!beginsTurn(parts)) return;
    const session = sessions.get(sessionID) ?? await open(sessionID);
    if (!session) return;
    // The screen runs us in a worker.
    if (!isMainThread) showOnScreen(session);
    session.turn = message.id;
    session.messages = new Map([[message.id, { info: message, parts: [] }]]);
    session.isOpen = true;
    const { directive, keep, line, notice } = await tell(session, "prompt", {
      parts: parts.filter((part: Data) => part.type === "text" && !part.synthetic),
      hasDirective: Boolean(session.directive),
    });
    session.directive = directive ?? (keep ? session.directive : undefined);
    if (!session.directive) session.lines.clear();
    if (line) session.lines.set(message.id, line);
    if (parts.some(({ text }: Data) => text === session.handed?.text)) session.handed?.onPrompt();
    listen(session);
    if (!notice) return;
    await inTime(client.tui.showToast({ body: { message: notice, variant: "warning" } }));
  }

  async function onIdle(session: Session): Promise<void> {
    const { turn } = session;
    const messages = [...session.messages.values()];
    session.isOpen = false;
    session.holds.clear();
    const { ask } = await tell(session, "idle", { messages });
    if (!ask || session.turn !== turn) return;
    session.isOpen = true;
    const part = { type: "text", text: ask, synthetic: true, metadata: { plainSpeak: "repair" } };
    const sent = await sendMessage(client, session, part).catch((error) => ({ error }));
    if (sent?.error) await tell(session, "error");
  }

  async function onEvent({ event: { type, properties } }: Data): Promise<void> {
    const { sessionID, id, requestID, error } = properties;
    const [session, main] = [sessions.get(sessionID), mainSession(sessionID)];
    // A subagent's hold stops the whole session.
    if (main && /^(permission|question)\.asked$/.test(type)) {
      main.holds.add(id);
      await tell(main, type.split(".")[0]);
    } else if (main && /^(permission|question)\.(replied|rejected)$/.test(type)) {
      if (main.holds.delete(requestID) && !main.holds.size) await tell(main, "released");
    } else if (!session) return;
    else if (/^message\.(part\.)?updated$/.test(type)) remember(session, properties);
    else if (type === "session.status") session.isBusy = properties.status.type !== "idle";
    else if (type === "session.error") await tell(session, "error", { error });
    else if (type === "session.idle") await onIdle(session);
    else if (type === "session.deleted") sessions.delete(sessionID);
  }

  function addDirective({ sessionID }: Data, { system }: Data): void {
    const directive = sessions.get(sessionID)?.directive;
    if (!directive || SIDE_REQUEST.test(system[0]) || system.join().includes(directive)) return;
    // In place, or it is ignored; and no second system message, which some models refuse.
    system.push([system.pop(), directive].filter(Boolean).join("\n\n"));
  }

  function addLines(_: Data, { messages }: { messages: Message[] }): void {
    const session = sessions.get(messages[0]?.info.sessionID);
    if (!session) return;
    if (session.isCompacting) return void (session.isCompacting = false);
    for (const [at, { info, parts }] of messages.entries()) {
      const text = session.lines.get(info.id);
      const ids = { id: `prt_plainspeak${info.id}`, sessionID: info.sessionID, messageID: info.id };
      const part = { ...ids, type: "text", text, synthetic: true };
      // The request for a title reads the first message of this very list, at a time of its own.
      if (text && at > 0) messages[at] = { info, parts: [...parts, part] };
    }
  }

  // OpenCode serves no call until its plugins have loaded, so this is not waited for.
  if (!isMainThread) resume().catch(() => {});

  const handlers = {
    "chat.message": onPrompt,
    "experimental.chat.system.transform": addDirective,
    "experimental.chat.messages.transform": addLines,
    "experimental.session.compacting": ({ sessionID }: Data) => {
      const session = sessions.get(sessionID);
      if (session) session.isCompacting = true;
    },
    event: onEvent,
    dispose,
  };
  return Object.fromEntries(
    Object.entries(handlers).map(([name, handler]) => [name, async (input: Data, output: Data) => {
      try {
        await handler(input, output);
      } catch {
        // The turn goes on without us.
      }
    }]),
  );
}

/** OpenCode takes every export for a plugin, so this is the only one. */
export function PlainSpeak(input: Data): Promise<Hooks> {
  return Promise.resolve(hooksFor(input));
}
