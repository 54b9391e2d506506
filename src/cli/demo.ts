import stringWidth from "string-width";
import { stateDir } from "../config/paths.ts";
import { type DemoMessage, playDemo } from "../demo/play.ts";
import { markdownText } from "../render/markdown_text.ts";
import { item, paint, plainScreen, type Screen } from "../render/terminal.ts";
import type { Command } from "./command.ts";
import { print, progress, useColour } from "./output.ts";

function describe({ speaker, project, text }: DemoMessage, screen: Screen): string {
  switch (speaker) {
    case "user":
      return paint(item(`You, in ${project}: `, text, screen), "bold", screen);
    case "hook":
      return paint(
        `The agent forgot its card, so it is asked once:\n${item("  ", text, screen)}`,
        "dim",
        screen,
      );
    case "agent":
      return markdownText(text, { ...screen, width: screen.width - 2 }).replace(/^(?=.)/gm, "  ");
  }
}

/** `plain-speak demo` */
export const command: Command = {
  usage: "demo",
  help:
    `Plays three short made-up conversations, to show what cards look like. It needs no agent and no
key, and changes none of your settings. Its sessions stay in your inbox for a day, marked as demos.`,
  example: "demo",
  options: {},
  async run() {
    const screen = { ...plainScreen(useColour()), columns: stringWidth };
    progress("Preparing the demo…");
    for await (const message of playDemo(stateDir(Deno.env))) {
      progress("");
      print(`${describe(message, screen)}\n`);
    }
    print(`These three sessions are now in your inbox:
  plain-speak inbox         who needs you
  plain-speak view          the same, as a live page
  plain-speak forget demo   remove them`);
    return 0;
  },
};
