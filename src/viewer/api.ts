// The page's read-only endpoints. A query names a session, never a file.

import { fileVersion } from "../base/files.ts";
import { findProjectFiles } from "../config/load.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { outputFile } from "../store/layout.ts";
import { sessionDecisions } from "../store/log.ts";
import { type Located, viewSession } from "../session/conversation.ts";

/** A query whose session has been found. */
interface Query {
  env: Env;
  at: Located;
  params: URLSearchParams;
}

/** A string that changes whenever one of the session's source files changes. */
function revisionOf({ env, at }: Query): string {
  const { transcript, cwd } = at;
  return [
    outputFile(stateDir(env), at),
    transcript,
    transcript && `${transcript}-wal`,
    userSettingsFile(env),
    ...cwd ? findProjectFiles(cwd) : [],
  ].map(fileVersion).join("-");
}

/** A session's last turns, or no content if the page already has this revision. */
export async function sessionResponse(query: Query): Promise<Response> {
  const { env, at, params } = query;
  const revision = revisionOf(query);
  if (params.get("revision") === revision) return new Response(null, { status: 204 });
  const count = Math.max(1, Math.floor(Number(params.get("count"))) || 1);
  const view = await viewSession(at, { env, count, system: params.get("system") === "true" });
  return Response.json({ revision, view });
}

/** A session's decisions, newest first. */
export function decisionsResponse({ env, at }: Query): Response {
  const { records, torn } = sessionDecisions(stateDir(env), at);
  return Response.json({ decisions: records.reverse(), torn });
}
