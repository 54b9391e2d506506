import type { Settings } from "./schema.ts";

/** The settings of someone who has changed nothing. */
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

/** The values of each setting that is a choice of words. */
export const CHOICES = {
  headless: ["off", "card", "repair"],
  display: ["both", "card", "raw"],
  output: ["full", "card", "off"],
  openOn: ["card", "original"],
} as const;

/** What each opt-out is taken to say when it cannot be read. */
export const SAFEST = { enabled: false, output: "off", answering: false } as const;

/** The longest wait for an alert: a day. */
export const MAX_ALERT_SECONDS = 86_400;

/** The address of an ntfy topic: a server, then the topic's name. */
export const NTFY_TOPIC = /^https?:\/\/[^\s/?#]+(\/[^\s/?#]+)*\/[\w-]{1,64}$/;
