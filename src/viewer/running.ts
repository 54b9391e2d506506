// Keeps one page server running for each set of records, and lets a second `view` find it.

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

/** The lock on serving the page. If it was free, this process holds it until disposal. */
interface PageLock extends Disposable {
  /** The page of the process that holds the lock, if that is another process. */
  running: RunningPage | null;
  /** The port that the page had last, or 0. */
  lastPort: number;
  /** Saves our address for a later `view`, if we hold the lock. */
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

async function takeLock(env: Env): Promise<PageLock> {
  // Whoever has the address can answer for the user. So it is stored beside the program, like the
  // outbox, even if the records are elsewhere.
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

/** Finds the running page, or takes the lock. In a read-only home there is no lock. */
export function lockPage(env: Env): Promise<PageLock> {
  const noLock = { running: null, lastPort: 0, publish(): void {}, [Symbol.dispose](): void {} };
  return takeLock(env).catch(() => noLock);
}
