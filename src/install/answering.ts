// What `doctor` says of answering. None of it is a problem: Copy works everywhere.

import { deliveryOf } from "../answer/route.ts";
import { isOlder } from "../base/version.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { hostName } from "../transcript/model.ts";
import type { Examined, Note } from "./notes.ts";

async function verdictOn(env: Env, { host, version }: Examined["hosts"][number]): Promise<string> {
  const delivery = await deliveryOf(host);
  if (!delivery) return "no, Plain Speak cannot send to it; the page offers Copy";
  const cause = delivery.diagnose?.(env);
  if (cause) return `no, ${cause}`;
  const { since } = delivery;
  const isOld = since && version && isOlder(version, since);
  return isOld ? `${version} may be too old; it is known to work from ${since}` : "works";
}

/** For each host, whether an answer from the inbox reaches it. */
export async function answeringNotes({ env, cwd, hosts }: Examined): Promise<Note[]> {
  const { answering } = (await loadSettings(env, cwd)).settings;
  return await Promise.all(hosts.map(async (found) => {
    const verdict = answering ? await verdictOn(env, found) : "no, it is switched off in settings";
    return { topic: "Answering", text: `${hostName(found.host)}: ${verdict}` };
  }));
}
