// The page holds private text, so every HTTP request passes `guard` before anything is read.

import { randomSecret } from "../base/crypto.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readStoredSession } from "../session/stored.ts";
import { isHostId } from "../transcript/model.ts";
import { ACTIONS } from "./actions.ts";
import { recapResponse, SESSION_ENDPOINTS } from "./api.ts";
import type { Asset } from "./assets.ts";
import { liveInbox } from "./live.ts";

const MAX_BODY_BYTES = 256 * 1024;

const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; " +
    "frame-ancestors 'none'",
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-DNS-Prefetch-Control": "off",
};

/** Shown for an address with no token, or with the token of an earlier run. */
const EXPIRED_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Plain Speak</title>
<main>
<h1>This address no longer opens your inbox</h1>
<p>The address holds a secret, which is new each time that the page is started.</p>
<p>To get back in, run this in a terminal: <code>plain-speak view</code></p>
<p>Answers that you had begun are kept.</p>
</main>
</html>`;

interface ServerOptions {
  env: Env;
  /** 0 picks a free one. */
  port: number;
  assets: ReadonlyMap<string, Asset>;
  onError(error: unknown): void;
}

/** A running page server. */
export interface Viewer extends AsyncDisposable {
  /** The page's address, token included. */
  url: string;
  /** A single-use address that redirects to `url`. Other users can read a browser's arguments. */
  launchUrl(): string;
  finished: Promise<void>;
}

function refuse(status: number, why: string): Response {
  return new Response(`${why}\n`, { status });
}

function redirect(location: string): Response {
  return new Response(null, { status: 303, headers: { location } });
}

/** Checks Host and Origin. A web site could point its own name at 127.0.0.1 to read the page. */
function isLocal({ headers }: Request, port: number): boolean {
  const host = headers.get("host") ?? "";
  const origin = headers.get("origin");
  return [`127.0.0.1:${port}`, `localhost:${port}`].includes(host) &&
    (origin === null || origin === `http://${host}`);
}

function refuseToken({ method }: Request): Response {
  if (method === "POST") {
    return refuse(403, "This tab is from an earlier run. Run plain-speak view.");
  }
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(EXPIRED_PAGE, { status: 403, headers });
}

async function runAction(request: Request, name: string, env: Env): Promise<Response> {
  const { headers } = request;
  if (!Object.hasOwn(ACTIONS, name)) return refuse(404, "No such action.");
  if (!headers.has("content-length")) return refuse(411, "The request must state its length.");
  if (Number(headers.get("content-length")) > MAX_BODY_BYTES) {
    return refuse(413, "That is too long to send.");
  }
  return await ACTIONS[name]!(await request.json().catch(() => undefined), env);
}

/** Serves the page on loopback. */
export function startViewer({ env, port, assets, onError }: ServerOptions): Viewer {
  const token = randomSecret();
  const launchTokens = new Set<string>();

  function launchUrl(): string {
    const launchToken = randomSecret();
    launchTokens.add(launchToken);
    return `${origin}/${launchToken}`;
  }

  async function route(request: Request, path: string): Promise<Response> {
    const asset = assets.get(path);
    if (asset) {
      const headers = { "Content-Type": `${asset.type}; charset=utf-8` };
      return new Response(asset.body, { headers });
    }
    if (path === "live" && request.headers.get("upgrade")?.toLowerCase() === "websocket") {
      const { socket, response } = Deno.upgradeWebSocket(request);
      live.subscribe(socket);
      return response;
    }
    const params = new URL(request.url).searchParams;
    if (path === "recap") return await recapResponse(env, params);
    if (!Object.hasOwn(SESSION_ENDPOINTS, path)) return refuse(404, "No such page.");
    const [host, session] = [params.get("host") ?? "", params.get("session") ?? ""];
    const at = isHostId(host) && readStoredSession(stateDir(env), { host, session });
    if (!at) return refuse(404, "No such session.");
    return await SESSION_ENDPOINTS[path]!({ env, at, params });
  }

  async function guard(request: Request): Promise<Response> {
    if (!isLocal(request, server.addr.port)) return refuse(403, "This page is for this machine.");
    if (!["GET", "POST"].includes(request.method)) return refuse(405, "No such method.");
    const [, given = "", ...rest] = new URL(request.url).pathname.split("/");
    if (launchTokens.delete(given)) return redirect(`/${token}/`);
    if (given !== token) return refuseToken(request);
    const path = rest.join("/");
    if (request.method === "GET") {
      return rest.length ? route(request, path) : redirect(`/${token}/`);
    }
    // Browsers send an Origin with every POST.
    if (!request.headers.has("origin")) return refuse(403, "Only the page itself can do that.");
    return path === "launch" ? new Response(launchUrl()) : await runAction(request, path, env);
  }

  const server = Deno.serve(
    { hostname: "127.0.0.1", port, onListen(): void {} },
    async (request) => {
      const response = await guard(request).catch((error) => {
        onError(error);
        return refuse(
          500,
          "Plain Speak could not read or write its files. For help, run: plain-speak doctor",
        );
      });
      if (response.status === 101) return response;
      for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
      return response;
    },
  );
  const live = liveInbox(env, onError);
  const origin = `http://127.0.0.1:${server.addr.port}`;
  return {
    url: `${origin}/${token}/`,
    launchUrl,
    finished: server.finished,
    async [Symbol.asyncDispose](): Promise<void> {
      live[Symbol.dispose]();
      await server.shutdown();
    },
  };
}
