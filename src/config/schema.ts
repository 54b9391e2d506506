import * as z from "zod/mini";
import { CHOICES, MAX_ALERT_SECONDS, NTFY_TOPIC } from "./defaults.ts";

function described<T extends z.ZodMiniType>(schema: T, description: string, example?: string): T {
  z.globalRegistry.add(schema, { description, ...example && { examples: [example] } });
  return schema;
}

function rewriteSchema() {
  const price = z.number().check(z.gte(0));
  const name = z.string().check(z.minLength(1));
  return z.strictObject({
    baseUrl: described(
      z.string().check(z.regex(/^https?:\/\/\S+$/)),
      "An OpenAI-compatible chat endpoint.",
      "https://models.example/v1",
    ),
    apiKeyEnv: described(
      z.optional(z.string().check(z.regex(/^[A-Z_][A-Z0-9_]*$/))),
      "The name of the environment variable that holds the key; never the key.",
      "MODEL_API_KEY",
    ),
    pipeline: z.optional(z.enum(["single", "cascade", "cascade-reduced"])),
    model: name,
    stageModels: z.optional(z.strictObject({
      draft: z.optional(name),
      critique: z.optional(name),
      revise: z.optional(name),
      polish: z.optional(name),
    })),
    dailyCapUsd: z.optional(price),
    usdPerMillionTokens: described(
      z.optional(z.strictObject({ in: price, out: price })),
      "Used when the endpoint reports no cost.",
    ),
    timeoutSeconds: z.optional(z.number().check(z.gt(0))),
  });
}

function alertsSchema() {
  return z.strictObject({
    desktop: described(z.optional(z.boolean()), "Show an alert on the desktop."),
    afterSeconds: described(
      z.optional(z.number().check(z.gte(0), z.lte(MAX_ALERT_SECONDS))),
      "How long a session needs you before you are alerted.",
    ),
    ntfy: described(
      z.optional(z.string().check(z.regex(NTFY_TOPIC))),
      "The ntfy topic that alerts are sent to, as an address.",
      "https://ntfy.example/topic",
    ),
    phoneAnswers: described(z.optional(z.boolean()), "Put answer buttons on the phone's alerts."),
  });
}

/** Each setting's schema, built on demand so that a hook pays only for the keys a file uses. */
export const SETTING_SCHEMAS = {
  enabled: () => described(z.boolean(), "The master switch. Your false outranks any project."),
  repair: () => described(z.boolean(), "Ask once for a card that is missing."),
  headless: () =>
    described(
      z.enum(CHOICES.headless),
      "In scripted runs: do nothing, ask for cards, or also repair them.",
    ),
  display: () => described(z.enum(CHOICES.display), "What Claude Code draws: see docs/card.md."),
  emojis: () => described(z.boolean(), "Show an emoji beside the action."),
  scrubJargon: () => described(z.boolean(), "Warn of paths and commands on a card."),
  skipPhrases: () =>
    described(
      z.array(z.string().check(z.regex(/\S/))),
      "A reply that contains one of these needs no card.",
    ),
  output: () =>
    described(z.enum(CHOICES.output), "Store the reply and card, the card, or no text."),
  openOn: () => described(z.enum(CHOICES.openOn), "Which side viewers show first."),
  systemMessages: () => described(z.boolean(), "Show the hosts' own messages on the page."),
  promoteProse: () => described(z.boolean(), "Keep real prose between tool calls in view."),
  devPipeline: () => described(z.boolean(), "Green gates advance by themselves; gate turns fold."),
  finalMarker: () => described(z.boolean(), "Ask the agent to mark where its answer begins."),
  answering: () =>
    described(z.boolean(), "Send answers to agents from the inbox. No project can switch it on."),
  approvals: () =>
    described(z.boolean(), "Allow an agent's steps from the inbox. Only your own file can set it."),
  alerts: () => described(alertsSchema(), "Alerts on the desktop and the phone. Yours alone."),
  rewrite: () => described(rewriteSchema(), "The outside model for `plain-speak rewrite`."),
} as const;

/** The name of a setting. */
export type SettingKey = keyof typeof SETTING_SCHEMAS;

type Values = { [K in SettingKey]: z.infer<ReturnType<typeof SETTING_SCHEMAS[K]>> };

/** The outside model's settings, as the user wrote them. */
export type RewriteSettings = Values["rewrite"];

/** The alerts' settings, with their defaults filled in. */
export type AlertSettings =
  & Values["alerts"]
  & Required<Pick<Values["alerts"], "desktop" | "afterSeconds" | "phoneAnswers">>;

/** The settings in force. */
export type Settings = Omit<Values, "alerts" | "rewrite"> & {
  alerts: AlertSettings;
  rewrite: RewriteSettings | null;
};

/** The settings that one file gives. */
export type FileSettings = Partial<Values>;
