import * as z from "zod/mini";
import { CHOICES, MAX_ALERT_SECONDS, NTFY_TOPIC } from "./allowed_values.ts";

function described<T extends z.ZodMiniType>(schema: T, description: string, example?: string): T {
  z.globalRegistry.add(schema, { description, ...example && { examples: [example] } });
  return schema;
}

function rewriteSchema() {
  const price = () => z.number().check(z.gte(0));
  const name = () => z.string().check(z.minLength(1));
  return z.strictObject({
    baseUrl: described(
      z.string().check(z.regex(/^https?:\/\/\S+$/)),
      "An OpenAI-compatible chat endpoint.",
      "https://models.example/v1",
    ),
    apiKeyEnv: described(
      z.optional(z.string().check(z.regex(/^[A-Z_][A-Z0-9_]*$/))),
      "The variable that holds the API key. Give its name, never the key itself.",
      "MODEL_API_KEY",
    ),
    pipeline: described(
      z.optional(z.enum(["single", "cascade", "cascade-reduced"])),
      "Write a card in one step or in several.",
    ),
    model: described(name(), "The model that writes the card."),
    stageModels: described(
      z.optional(z.strictObject({
        draft: described(z.optional(name()), "The model for the draft step."),
        critique: described(z.optional(name()), "The model for the critique step."),
        revise: described(z.optional(name()), "The model for the revise step."),
        polish: described(z.optional(name()), "The model for the polish step."),
      })),
      "Other models for single steps.",
    ),
    dailyCapUsd: described(z.optional(price()), "The most to spend in a day, in dollars."),
    usdPerMillionTokens: described(
      z.optional(z.strictObject({
        in: described(price(), "The price of input."),
        out: described(price(), "The price of output."),
      })),
      "Prices for an endpoint that reports none.",
    ),
    timeoutSeconds: described(
      z.optional(z.number().check(z.gt(0))),
      "How long to wait for the model.",
    ),
  });
}

function alertsSchema() {
  return z.strictObject({
    desktop: described(z.optional(z.boolean()), "Show an alert on the desktop."),
    afterSeconds: described(
      z.optional(z.number().check(z.gte(0), z.lte(MAX_ALERT_SECONDS))),
      "Seconds to wait before an alert.",
    ),
    finished: described(z.optional(z.boolean()), "Also alert you when work is finished."),
    ntfy: described(
      z.optional(z.string().check(z.regex(NTFY_TOPIC))),
      "Where your phone's alerts are sent. This is the address of an ntfy topic.",
      "https://ntfy.example/topic",
    ),
    phoneAnswers: described(z.optional(z.boolean()), "Put answer buttons on phone alerts."),
  });
}

/** Each setting's schema, built on demand so that a hook pays only for the keys a file uses. */
export const SETTING_SCHEMAS = {
  enabled: () =>
    described(z.boolean(), "Switch Plain Speak on or off. No project can override your false."),
  repair: () => described(z.boolean(), "Ask the agent once for a missing card."),
  headless: () =>
    described(
      z.enum(CHOICES.headless),
      "What to do in scripted runs. Do nothing, ask for cards, or also ask again for a missing one.",
    ),
  display: () =>
    described(
      z.enum(CHOICES.display),
      "What Claude Code shows of a reply. The reply and its card, only the card, or the raw text.",
    ),
  emojis: () => described(z.boolean(), "Show an emoji beside the action."),
  scrubJargon: () => described(z.boolean(), "Warn of paths and commands on a card."),
  skipPhrases: () =>
    described(
      z.array(z.string().check(z.regex(/\S/))),
      "Replies with these phrases need no card.",
    ),
  output: () =>
    described(
      z.enum(CHOICES.output),
      "How much of each reply is stored. The reply and its card, only the card, or no text.",
    ),
  openOn: () => described(z.enum(CHOICES.openOn), "Show the card or the reply first."),
  systemMessages: () => described(z.boolean(), "Show system messages on the page."),
  promoteProse: () => described(z.boolean(), "Show explanations between tool calls."),
  devPipeline: () =>
    described(z.boolean(), "Let a pipeline pass green gates itself. Gate turns are also folded."),
  finalMarker: () => described(z.boolean(), "Have agents mark where an answer begins."),
  answering: () =>
    described(z.boolean(), "Let you answer agents from the inbox. No project can switch it on."),
  approvals: () =>
    described(z.boolean(), "Let you approve steps from the inbox. Only your own file can set it."),
  alerts: () =>
    described(
      alertsSchema(),
      "Alerts on the desktop and the phone. Only your own file can set them.",
    ),
  rewrite: () => described(rewriteSchema(), "The outside model that rewrite uses."),
} as const;

/** The name of a setting. */
export type SettingKey = keyof typeof SETTING_SCHEMAS;

type Values = { [K in SettingKey]: z.infer<ReturnType<typeof SETTING_SCHEMAS[K]>> };

/** The outside model's settings, as the user wrote them. */
export type RewriteSettings = Values["rewrite"];

/** The alerts' settings, with their defaults filled in. */
export type AlertSettings =
  & Values["alerts"]
  & Required<Pick<Values["alerts"], "desktop" | "afterSeconds" | "finished" | "phoneAnswers">>;

/** The settings in force. */
export type Settings = Omit<Values, "alerts" | "rewrite"> & {
  alerts: AlertSettings;
  rewrite: RewriteSettings | null;
};

/** The settings that one file gives. */
export type FileSettings = Partial<Values>;
