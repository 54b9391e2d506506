// The one page that a user keeps open: whether it runs, and where.

import { openPrivate, readJson, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { pause } from "../base/time.ts";
import { dataDir, type Env, stateDir } from "../config/paths.ts";

/** How long a page that has just been started may take to listen. */
const START_MS = 10_000;
const POLL_MS = 100;

/** A page that is being served. */
export interface RunningPage {
  url: string;
  launchUrl: string;
}

/** The place of the running page. If it was free, it is ours until this is disposed of. */
interface PagePlace extends Disposable {
  /** The page that has the place, if another process does. */
  running: RunningPage | null;
  /** The port that the page had last, or 0. */
  lastPort: number;
  /** Lets a later `view` find ours, if the place is ours. */
  publish(url: string): void;
}

/** Asks a page for an address to give to a browser. `null` if it does not reply. */
async function reach(url: URL): Promise<RunningPage | null> {
  // A proxy in the environment must not be shown the token.
  const proxy = { transport: "tcp", hostname: "127.0.0.1", port: Number(url.port) } as const;
  using client = Deno.createHttpClient({ proxy });
  try {
    const headers = { origin: url.origin };
    const signal = AbortSignal.timeout(START_MS);
    const response = await fetch(`${url}launch`, { client, method: "POST", headers, signal });
    const launchUrl = await response.text();
    return response.ok ? { url: url.href, launchUrl } : null;
  } catch {
    return null;
  }
}

async function takePlace(env: Env): Promise<PagePlace> {
  // The address can answer for the user, so like the outbox it never follows the records.
  const path = `${dataDir(env)}/page/${fingerprint(stateDir(env))}`;
  const lock = openPrivate(`${path}.lock`, { write: true });
  const deadline = performance.now() + START_MS;
  while (true) {
    const isOurs = lock.tryLockSync(true);
    const last = URL.parse(readJson<string>(path) ?? "");
    const running = !isOurs && last ? await reach(last) : null;
    if (isOurs || running || performance.now() > deadline) {
      return {
        running,
        lastPort: Number(last?.port ?? 0),
        publish: (url) => isOurs && writeJson(path, url),
        [Symbol.dispose]: () => lock.close(),
      };
    }
    await pause(POLL_MS);
  }
}

/** Finds the running page of these records, or takes its place. A read-only home has no such place. */
export function pagePlace(env: Env): Promise<PagePlace> {
  const nowhere = { running: null, lastPort: 0, publish(): void {}, [Symbol.dispose](): void {} };
  return takePlace(env).catch(() => nowhere);
}
