// What the schema and the quick parser in parse_plain.ts both accept.

/** The allowed values of the settings that take one of several words. */
export const CHOICES = {
  headless: ["off", "card", "repair"],
  display: ["both", "card", "raw"],
  output: ["full", "card", "off"],
  openOn: ["card", "original"],
} as const;

/** The longest wait for an alert: a day. */
export const MAX_ALERT_SECONDS = 86_400;

/** The address of an ntfy topic: a server, then the topic's name. */
export const NTFY_TOPIC = /^https?:\/\/[^\s/?#]+(\/[^\s/?#]+)*\/[\w-]{1,64}$/;
