import type { Command } from "./command.ts";

/** A command's line in the overview, and its code, which is loaded only when it is called. */
interface CommandEntry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Every command, in the order of the overview. */
export const COMMANDS: Readonly<Record<string, CommandEntry>> = {
  inbox: { summary: "See which agents need you", load: () => import("./inbox.ts") },
  show: { summary: "Print a session's last turn", load: () => import("./show.ts") },
  recap: {
    summary: "See what your agents did while you were away",
    load: () => import("./recap.ts"),
  },
  archive: { summary: "Take sessions off the inbox", load: () => import("./archive.ts") },
  answer: { summary: "Send your answer to an agent", load: () => import("./answer.ts") },
  view: { summary: "Open the live page", load: () => import("./view.ts") },
  phone: { summary: "Get alerts on your phone", load: () => import("./phone.ts") },
  watch: { summary: "Print each change of a session's state", load: () => import("./watch.ts") },
  demo: { summary: "Play a short conversation, with no agent", load: () => import("./demo.ts") },
  on: { summary: "Switch Plain Speak on", load: () => import("./on.ts") },
  off: { summary: "Switch Plain Speak off", load: () => import("./off.ts") },
  config: { summary: "List the settings, or change one", load: () => import("./config.ts") },
  install: { summary: "Register the hooks in agent CLIs", load: () => import("./install.ts") },
  uninstall: { summary: "Take the hooks out again", load: () => import("./uninstall.ts") },
  doctor: { summary: "Find problems, with their fixes", load: () => import("./doctor.ts") },
  directive: { summary: "Print what agents are told", load: () => import("./directive.ts") },
  filter: { summary: "Split one reply from its card", load: () => import("./filter.ts") },
  check: { summary: "Audit transcripts for missing cards", load: () => import("./check.ts") },
  log: { summary: "List the decisions", load: () => import("./log.ts") },
  tail: { summary: "Print the stored replies and cards", load: () => import("./tail.ts") },
  forget: { summary: "Delete all that is held on a session", load: () => import("./forget.ts") },
  rewrite: { summary: "Have an outside model write cards", load: () => import("./rewrite.ts") },
};
