// What the page can change. The server has checked the token, the Origin and the size by now.

import { z } from "zod";
import type { Env } from "../config/paths.ts";
import { PANEL_KEYS } from "./panel.ts";
import { projectOverrides, setFromPage, settingsView } from "./settings.ts";

/** Takes a request's JSON, which is still unchecked. */
export type Action = (body: unknown, env: Env) => Promise<Response>;

/** An action that is run only on a body that fits `schema`. Its result is sent as JSON. */
export function action<T>(schema: z.ZodType<T>, run: (body: T, env: Env) => unknown): Action {
  return async (body, env) => {
    const { success, data } = schema.safeParse(body);
    if (!success) return new Response("That request is not understood.\n", { status: 400 });
    return Response.json(await run(data, env) ?? null);
  };
}

/** The actions, by the path that the page posts to. */
export const ACTIONS: Record<string, Action> = {
  settings: action(z.object({}), (_, env) => settingsView(env)),
  overrides: action(z.object({}), (_, env) => projectOverrides(env)),
  "set-setting": action(
    z.object({ key: z.enum(PANEL_KEYS), value: z.union([z.boolean(), z.number(), z.string()]) }),
    setFromPage,
  ),
};
