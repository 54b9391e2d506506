import type { Command, CommandTable } from "./command.ts";

async function loadSwitch(word: "on" | "off"): Promise<{ command: Command }> {
  return { command: (await import("./switch.ts")).switchCommand(word) };
}

async function loadCompletions(): Promise<{ command: Command }> {
  return { command: (await import("./completions/mod.ts")).completionsCommand(COMMANDS) };
}

/** Every command, in the order of the overview. */
export const COMMANDS: CommandTable = {
  inbox: { summary: "See which agents need you", load: () => import("./inbox.ts") },
  show: { summary: "Print a session's last turn", load: () => import("./show.ts") },
  recap: {
    summary: "See what your agents did while you were away",
    load: () => import("./recap.ts"),
  },
  archive: { summary: "Take sessions off the inbox", load: () => import("./archive.ts") },
  answer: { summary: "Send your answer to an agent", load: () => import("./answer.ts") },
  go: { summary: "Bring a session's window to the front", load: () => import("./go.ts") },
  view: { summary: "Open the live page", load: () => import("./view.ts") },
  phone: { summary: "Get alerts on your phone", load: () => import("./phone.ts") },
  watch: { summary: "Print each change of a session's state", load: () => import("./watch.ts") },
  demo: { summary: "Play a short conversation, with no agent", load: () => import("./demo.ts") },
  on: { summary: "Switch Plain Speak on", load: () => loadSwitch("on") },
  off: { summary: "Switch Plain Speak off", load: () => loadSwitch("off") },
  config: { summary: "List the settings, or change one", load: () => import("./config.ts") },
  install: { summary: "Add Plain Speak to your agents", load: () => import("./install.ts") },
  uninstall: {
    summary: "Remove Plain Speak from your agents",
    load: () => import("./uninstall.ts"),
  },
  doctor: { summary: "Find problems, with their fixes", load: () => import("./doctor.ts") },
  completions: { summary: "Set up the Tab key in your shell", load: loadCompletions },
  directive: { summary: "Print what agents are told", load: () => import("./directive.ts") },
  filter: { summary: "Split one reply from its card", load: () => import("./filter.ts") },
  check: { summary: "Find missing cards in transcripts", load: () => import("./check.ts") },
  log: { summary: "List what was done about each reply", load: () => import("./log.ts") },
  tail: { summary: "Print the stored replies and cards", load: () => import("./tail.ts") },
  forget: { summary: "Delete a session's stored data", load: () => import("./forget.ts") },
  rewrite: { summary: "Have an outside model write cards", load: () => import("./rewrite.ts") },
};
