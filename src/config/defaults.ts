import type { Settings } from "./schema.ts";

/** The default settings. */
export const DEFAULTS: Readonly<Settings> = {
  enabled: true,
  repair: true,
  headless: "off",
  display: "both",
  emojis: true,
  scrubJargon: true,
  skipPhrases: [],
  output: "full",
  openOn: "card",
  systemMessages: false,
  promoteProse: true,
  devPipeline: false,
  finalMarker: false,
  answering: true,
  approvals: false,
  alerts: { desktop: true, afterSeconds: 20, finished: true, phoneAnswers: false },
  rewrite: null,
};

/** The allowed values of the settings that take one of several words. */
export const CHOICES = {
  headless: ["off", "card", "repair"],
  display: ["both", "card", "raw"],
  output: ["full", "card", "off"],
  openOn: ["card", "original"],
} as const;

/** The value that each opt-out setting gets when it cannot be read. */
export const OPT_OUT_FALLBACKS = { enabled: false, output: "off", answering: false } as const;

/** The longest wait for an alert: a day. */
export const MAX_ALERT_SECONDS = 86_400;

/** The address of an ntfy topic: a server, then the topic's name. */
export const NTFY_TOPIC = /^https?:\/\/[^\s/?#]+(\/[^\s/?#]+)*\/[\w-]{1,64}$/;
