import { platform } from "../platform/mod.ts";
import { hashOf } from "../viewer/address.ts";
import { loadAssets } from "../viewer/assets.ts";
import { lockPage, type RunningPage } from "../viewer/running.ts";
import { startViewer, type Viewer } from "../viewer/server.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print } from "./output.ts";
import { sessionNamed } from "./session_name.ts";

const MAX_PORT = 65_535;

function openBrowser(url: string): void {
  try {
    platform.openUrl(url);
  } catch {
    note("No browser could be started; open that address yourself.");
  }
}

async function listen(ports: number[]): Promise<Viewer> {
  const assets = await loadAssets();
  let lastError = "";
  // The records are read every few seconds, so print a repeated error only once.
  const onError = (error: unknown): void => {
    if (String(error) !== lastError) note(`plain-speak: ${lastError = String(error)}`);
  };
  let cause = "";
  for (const port of ports) {
    try {
      return startViewer({ env: Deno.env, port, assets, onError });
    } catch (error) {
      const taken = error instanceof Deno.errors.AddrInUse;
      if (!taken && !(error instanceof Deno.errors.PermissionDenied)) throw error;
      cause = `Port ${port} is ${taken ? "in use" : "not open to you"}`;
    }
  }
  throw new UsageError(`${cause}; leave --port out to take a free one`);
}

async function run({ flags, positionals: [name] }: Args): Promise<number> {
  const port = Number(flags.port ?? 0);
  if (!/^\d+$/.test(String(flags.port ?? 0)) || port > MAX_PORT) {
    throw new UsageError(`--port must be a number from 0 to ${MAX_PORT}, as in: --port 4173`);
  }
  const hash = name ? hashOf(await sessionNamed(name)) : "";
  const show = ({ url, launchUrl }: RunningPage, remark: string): void => {
    print(url + hash);
    note(remark);
    if (!flags["no-open"]) openBrowser(launchUrl + hash);
  };

  using pageLock = await lockPage(Deno.env);
  if (pageLock.running && (!port || port === pageLock.lastPort)) {
    show(pageLock.running, "The page is running already, at that address.");
    return 0;
  }
  // Reuse the last port: a browser stores draft answers by port, and old tabs and bookmarks use it.
  await using viewer = await listen(port ? [port] : [pageLock.lastPort, 0]);
  pageLock.publish(viewer.url);
  const remark = "The page is live for as long as this runs. Stop it with Ctrl+C.";
  show({ url: viewer.url, launchUrl: viewer.launchUrl() }, remark);
  await viewer.finished;
  return 0;
}

/** `plain-speak view`. */
export const command: Command = {
  usage: "view [SESSION] [--port N] [--no-open]",
  help: `Opens a page in your browser where you can read and answer your agents. It
starts at SESSION if you name one. If the page is already running, that page is
opened. Stop it with Ctrl+C.

Only this machine can reach the page. Its address holds a secret, which is new
each time. Anyone on this machine who has it can read and answer your sessions.

  --port N   Use this port. By default, the last port is used again if it is free
  --no-open  Print the address without opening a browser`,
  example: "view --port 4173",
  options: { port: { type: "string" }, "no-open": { type: "boolean" } },
  maxPositionals: 1,
  run,
};
