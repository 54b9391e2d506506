import { stripControls } from "../card/controls.ts";
import { applyChange } from "./change_setting.ts";
import type { Command } from "./command.ts";
import { print } from "./output.ts";

/** `plain-speak on` or `plain-speak off`. */
export function switchCommand(word: "on" | "off"): Command {
  return {
    usage: `${word} [--project]`,
    help:
      `Switches Plain Speak ${word}, also in sessions that are running. To switch only one session,
send that agent the prompt "plain speak ${word}".

  --project  Only for this repository, or for this folder if it is not in a repository`,
    example: `${word} --project`,
    options: { project: { type: "boolean" } },
    async run({ flags }) {
      const inProject = flags.project === true;
      const { file, isOverridden } = await applyChange("enabled", word === "on", inProject);
      const done = isOverridden
        ? `Set enabled to ${word === "on"}`
        : `Plain Speak is ${word}${inProject ? " for this project" : ""}`;
      print(stripControls(`${done} (${file}).`));
      return 0;
    },
  };
}
