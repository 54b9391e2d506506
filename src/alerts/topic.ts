// The user's ntfy topic, and the access token for its server. Both are secrets.

import { parentOf, readJson, remove, writeJson } from "../base/files.ts";
import { type Env, userSettingsFile } from "../config/paths.ts";

/** A topic on a server. */
export interface Topic {
  /** The server's address, with no password and no closing slash. */
  server: string;
  name: string;
  /** The value of the `Authorization` header, if the server needs one. */
  authorization: string | null;
}

const MAX_NAME = 64;
const ANSWERS = "-answers";

/** The token has its own file because people print and share their settings file. */
function tokenFile(env: Env): string {
  return `${parentOf(userSettingsFile(env))}/ntfy-token.json`;
}

/** Saves a server's access token. `null` deletes the saved token. */
export function saveToken(env: Env, saved: { server: string; token: string } | null): void {
  if (saved) writeJson(tokenFile(env), saved);
  else [tokenFile(env), `${tokenFile(env)}.tmp`].forEach(remove);
}

function basicLogin({ username, password }: URL): string | null {
  if (!username && !password) return null;
  const login = `${username}:${password}`;
  const bytes = login.replace(
    /%(\p{AHex}{2})/gu,
    (_, hex) => String.fromCharCode(parseInt(hex, 16)),
  );
  return `Basic ${btoa(bytes)}`;
}

/** The topic at an address. A token is only ever used with the server that it was given for. */
export function topicAt(env: Env, address: string | undefined): Topic | null {
  const url = URL.parse(address ?? "");
  if (!url) return null;
  const server = url.origin + parentOf(url.pathname);
  const saved = readJson<{ server: string; token: string }>(tokenFile(env));
  const authorization = saved?.server === server ? `Bearer ${saved.token}` : basicLogin(url);
  return { server, name: url.pathname.split("/").at(-1)!, authorization };
}

/** The topic that buttons post to. A press on the main topic would ring the phone. */
export function answersTopic(topic: Topic): Topic {
  return { ...topic, name: topic.name.slice(0, MAX_NAME - ANSWERS.length) + ANSWERS };
}

/** A link that makes ntfy's Android app subscribe to a topic. The iPhone app has no such link. */
export function subscribeLink(topic: Topic): string {
  const link = addressOf(topic).replace(/^https?:/, "ntfy:");
  return topic.server.startsWith("http:") ? `${link}?secure=false` : link;
}

/** A topic's address. */
export function addressOf({ server, name }: Topic): string {
  return `${server}/${name}`;
}
