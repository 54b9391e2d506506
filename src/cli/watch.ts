import { localTime } from "../base/time.ts";
import { watchChanges, type WatchLine } from "../alerts/changes.ts";
import { oneLine } from "../card/plain.ts";
import { agentName, rowLabel } from "../render/words.ts";
import type { Row } from "../session/types.ts";
import type { Command } from "./command.ts";
import { note, print, printJson } from "./output.ts";

function textOf({ ts, state, folder, summary }: WatchLine, row: Row): string {
  const isListed = state === "waiting" || state === "working" || state === "done";
  const what = isListed ? `${rowLabel(row).label}: ${summary}` : "";
  const who = `${folder} (${agentName(row)})`;
  return [localTime(ts), state.padEnd(9), oneLine(who), oneLine(what)].join("  ").trimEnd();
}

/** `plain-speak watch`. */
export const command: Command = {
  usage: "watch [--json]",
  help: `Prints a line for each live session, and then one whenever a session's state
changes, for status bars, chat bots and sounds. Stop with Ctrl+C.

  --json   Print one JSON object a line. It has "state", "tldr", "open" (what the
           session is waiting for), "waiting" (how many need you now) and more`,
  example: "watch --json",
  options: { json: { type: "boolean" } },
  run({ flags }): Promise<number> {
    let lastError = "";
    watchChanges(Deno.env, {
      onChange: (change, row) => flags.json ? printJson(change) : print(textOf(change, row)),
      onError(error): void {
        if (String(error) !== lastError) note(`plain-speak: ${lastError = String(error)}`);
      },
    });
    return new Promise(() => {});
  },
};
