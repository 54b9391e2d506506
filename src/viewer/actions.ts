// What the page can change. The server has checked the token, the Origin and the size by now.

import { z } from "zod";
import { recordPageActivity } from "../alerts/attention.ts";
import { MAX_ANSWER } from "../answer/compose.ts";
import { sendAnswer, whyNotSend } from "../answer/send.ts";
import { stripControls } from "../card/controls.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import { markSession } from "../session/marks.ts";
import { goToSession } from "../session/terminal.ts";
import { forgetReplies } from "../store/forget.ts";
import { HOST_IDS } from "../transcript/model.ts";
import { PANEL_KEYS } from "./panel.ts";
import { projectOverrides, setFromPage, settingsView } from "./settings.ts";

/** Takes the JSON body of a POST, which has not been validated yet. */
type Action = (body: unknown, env: Env) => Promise<Response>;

/** An action that is run only on a body that fits `schema`. Its result is sent as JSON. */
export function action<T>(schema: z.ZodType<T>, run: (body: T, env: Env) => unknown): Action {
  return async (body, env) => {
    const { success, data } = schema.safeParse(body);
    if (!success) {
      return new Response("The server did not understand that. Reload the page and try again.\n", {
        status: 400,
      });
    }
    return Response.json(await run(data, env) ?? null);
  };
}

const sessionRef = z.object({ host: z.enum(HOST_IDS), session: z.string() });
const cardRef = sessionRef.extend({ card: z.string() });
const decision = z.enum(["allow", "deny"]).optional();
const words = z.string().overwrite(stripControls).trim().max(MAX_ANSWER);
const choice = z.object({ options: z.array(z.int().min(0)), words });
const answer = cardRef
  .extend({ text: words, decision, choices: z.record(z.string(), choice).optional() })
  .refine(({ text, decision, choices }) => text || decision || choices);
const newsRef = sessionRef.extend({ news: z.string().max(200).nullable() });

/** The actions, by the path that the page posts to. */
export const ACTIONS: Record<string, Action> = {
  answer: action(answer, (body, env) => sendAnswer(env, body)),
  "why-not-send": action(cardRef.extend({ decision }), (ref, env) => whyNotSend(env, ref)),
  archive: action(newsRef, (ref, env) => markSession(env, ref, { archived: ref.news })),
  looked: action(newsRef, (ref, env) => markSession(env, ref, { looked: ref.news })),
  go: action(sessionRef, async (ref, env) => {
    const row = await readRow(env, ref);
    return row ? await goToSession(env, row) : { message: "This session has been deleted." };
  }),
  active: action(z.object({}), (_, env) => recordPageActivity(env)),
  settings: action(z.object({}), (_, env) => settingsView(env)),
  overrides: action(z.object({}), (_, env) => projectOverrides(env)),
  "delete-replies": action(z.object({}), (_, env) => forgetReplies(stateDir(env))),
  "set-setting": action(
    z.object({ key: z.enum(PANEL_KEYS), value: z.union([z.boolean(), z.number(), z.string()]) }),
    setFromPage,
  ),
};
