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

/** The value that each opt-out setting gets when it cannot be read. */
export const OPT_OUT_FALLBACKS = { enabled: false, output: "off", answering: false } as const;
