import type { EventBase } from "./event.ts";
import type { PolicyInput } from "./state.ts";

/**
 * How much Plain Speak does for an event. `silent` does nothing, and `off` only tells the agent to
 * stop. `card` sends the directive and records replies. `repair` also sends repair requests.
 */
type Mode = "silent" | "off" | "card" | "repair";

export function modeOf(
  { attended }: Pick<EventBase, "attended">,
  { settings, state, brokenSettings }: Pick<PolicyInput, "settings" | "state" | "brokenSettings">,
): Mode {
  if (brokenSettings || (attended === false && settings.headless === "off")) return "silent";
  if (!(state.switched ? state.switched === "on" : settings.enabled)) return "off";
  return attended || settings.headless === "repair" ? "repair" : "card";
}

/** What a prompt switches the session to, if it is just "plain speak off" or "on". */
export function switchIn(prompt: string): "on" | "off" | null {
  // Most prompts end here, which avoids compiling the pattern.
  if (!prompt.toLowerCase().includes("speak")) return null;
  const words = /^["'`“‘]?plain[\s-]?speak[\s:,]+(on|off)[.!]*["'`”’]?[.!]*$/i.exec(prompt.trim());
  return words ? words[1]!.toLowerCase() as "on" | "off" : null;
}
