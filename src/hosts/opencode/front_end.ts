import type { HookCall } from "../adapter.ts";
import { objectOf, objectsOf } from "../../base/json.ts";

/** How OpenCode is being used. */
interface FrontEnd {
  attended: boolean | null;
  /** Whether it keeps running after a turn, and so can show a repair reply. */
  outlivesTurn: boolean;
}

/** Tells the screen, the apps, `opencode run` and a bare server apart. */
export function frontEndOf({ payload, env }: HookCall): FrontEnd {
  const argv: unknown[] = Array.isArray(payload.argv) ? payload.argv : [];
  if (payload.isMainThread === false && /tui[\\/]worker/.test(String(argv[1]))) {
    return { attended: true, outlivesTurn: true };
  }
  const command = argv.slice(2).find((word) => /^(run|serve|web|acp)$/.test(String(word)));
  if (command === "run") {
    const isInteractive = argv.includes("-i") || argv.includes("--interactive");
    return { attended: isInteractive ? null : false, outlivesTurn: false };
  }
  // `run --attach` reaches a server, and can be recognised only by its session's permission rules.
  const denied = objectsOf(objectOf(payload.session).permission)
    .filter(({ action }) => action === "deny").map(({ permission }) => permission);
  if (denied.includes("question") && denied.includes("plan_exit")) {
    return { attended: false, outlivesTurn: false };
  }
  // An editor takes the end of a turn as final, so a repair reply would reach no one.
  if (command === "acp") return { attended: true, outlivesTurn: false };
  const isApp = command === "web" || env.get("OPENCODE_CLIENT") === "desktop";
  return { attended: isApp || null, outlivesTurn: isApp || command === "serve" };
}
