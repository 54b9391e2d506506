import { FIXTURES } from "./transcripts.ts";

/** What the launcher reports of a host that is at its screen. */
export const AT_SCREEN = { PLAIN_SPEAK_HOST_TERMINAL: "yes" };

/** An environment with just these variables. */
export const envOf = (vars) => ({ get: (name) => vars[name] });

/** A hook's call, for an adapter's `toEvent`. */
export function callOf(home, payload, { event = "", vars = {}, clock } = {}) {
  return { event, payload, env: envOf({ ...home.vars, ...vars }), root: home.state, clock };
}

/** A captured transcript as it stood just after the `nth` line that matches. */
export function capturedUpTo(name, pattern, nth = 1) {
  const lines = Deno.readTextFileSync(`${FIXTURES}/${name}`).split(/(?<=\n)/);
  const end = lines.findIndex((line) => pattern.test(line) && --nth === 0);
  if (end < 0) throw new Error(`${name} has too few lines like ${pattern}`);
  return lines.slice(0, end + 1).join("");
}
