// The page's read-only endpoints. A query names a session, never a file.

import { fileVersion } from "../base/files.ts";
import { DAY_MS } from "../base/time.ts";
import { clip, firstLine, plainLine } from "../card/plain.ts";
import { findProjectFiles } from "../config/load.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { outputFile } from "../store/layout.ts";
import { sessionDecisions } from "../store/log.ts";
import { readRecords } from "../store/read.ts";
import { type SessionLocation, viewSession } from "../session/conversation.ts";
import { readRow } from "../session/list.ts";
import { readRecap } from "../session/recap.ts";
import { isShowable } from "../session/stored.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";

const MAX_ABOUT = 140;
const MAX_RECAP_ENTRIES = 500;

/** A query whose session has been found. */
interface Query {
  env: Env;
  at: SessionLocation;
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
async function sessionResponse(query: Query): Promise<Response> {
  const { env, at, params } = query;
  const revision = revisionOf(query);
  if (params.get("revision") === revision) return new Response(null, { status: 204 });
  const count = Math.max(1, Math.floor(Number(params.get("count"))) || 1);
  const view = await viewSession(at, { env, count, system: params.get("system") === "true" });
  return Response.json({ revision, view });
}

/** A line of the decisions log. `about` quotes its reply, if that is stored. */
export interface LoggedDecision extends Decision {
  about: string;
}

/** A session's decisions, newest first. */
export interface SessionLog {
  decisions: LoggedDecision[];
  torn: number;
}

function decisionsResponse({ env, at }: Query): Response {
  const root = stateDir(env);
  const replies = readRecords<OutputRecord>(outputFile(root, at)).records.filter(isShowable);
  const byId = new Map(replies.map((reply) => [reply.id, reply]));
  const byTurn = new Map(replies.filter(({ turn }) => turn).map((reply) => [reply.turn, reply]));
  const { records, torn } = sessionDecisions(root, at);
  const decisions = records.reverse().map((decision) => {
    const { card, reply = "" } = byId.get(decision.id) ?? byTurn.get(decision.turn) ?? {};
    return { ...decision, about: clip(plainLine(card?.tldr || firstLine(reply)), MAX_ABOUT) };
  });
  return Response.json({ decisions, torn } satisfies SessionLog);
}

/** The endpoints that are about one session, by path. */
export const SESSION_ENDPOINTS: Record<string, (query: Query) => Response | Promise<Response>> = {
  session: sessionResponse,
  decisions: decisionsResponse,
  row: async ({ env, at }) => Response.json(await readRow(env, at)),
};

/** The recap of the last `days` days, or of all that is stored if `days` is 0. */
export async function recapResponse(env: Env, params: URLSearchParams): Promise<Response> {
  const since = Math.max(
    0,
    Date.now() - (Math.abs(Number(params.get("days"))) || Infinity) * DAY_MS,
  );
  const search = params.get("search") ?? "";
  return Response.json(await readRecap(env, { since, search, limit: MAX_RECAP_ENTRIES }));
}
