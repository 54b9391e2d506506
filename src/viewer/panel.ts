// The settings that the page may change. It may not change where text is sent, or `approvals`.

/** A value that the panel can show. */
export type PanelValue = boolean | number | string;

/** One setting on the panel: a switch, unless it has choices. */
export interface PanelItem {
  label: string;
  help?: string;
  choices?: readonly (readonly [PanelValue, string])[];
}

/** Each setting's label and choices, by its key. */
export const PANEL = {
  enabled: {
    label: "Use Plain Speak",
    help: "When this is off, agents write no cards and nothing new is kept.",
  },
  repair: {
    label: "Ask for a missing card",
    help: "If a reply has no card, the agent is asked once to add it.",
  },
  display: {
    label: "In Claude Code, show",
    choices: [["both", "The reply and its card"], ["card", "Only the card"], [
      "raw",
      "The text as written",
    ]],
  },
  emojis: { label: "Emojis" },
  openOn: {
    label: "For each reply, show first",
    choices: [["card", "Its card"], ["original", "The original reply"]],
  },
  promoteProse: { label: "Show what the agent says between its steps" },
  systemMessages: { label: "System messages" },
  answering: {
    label: "Send answers from the inbox",
    help: "When this is off, you copy your answer and paste it into the agent’s window.",
  },
  "alerts.desktop": { label: "Alert me on this computer" },
  "alerts.finished": { label: "Alert me when work is finished" },
  "alerts.afterSeconds": {
    label: "Alert me once an agent has waited",
    choices: [[0, "0 seconds"], [20, "20 seconds"], [60, "1 minute"], [300, "5 minutes"], [
      900,
      "15 minutes",
    ]],
  },
  output: {
    label: "Keep on this computer",
    help: "This applies to new replies. Those already stored are kept.",
    choices: [["full", "Replies and cards"], ["card", "Only cards"], ["off", "No text"]],
  },
} as const satisfies Record<string, PanelItem>;

/** The key of a setting on the panel. */
export type PanelKey = keyof typeof PANEL;

/** The keys of the settings on the panel. */
export const PANEL_KEYS = Object.keys(PANEL) as PanelKey[];
