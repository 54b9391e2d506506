import type { Settings } from "./schema.ts";

/** Settings as they may be printed: whoever has a topic's whole address can read the alerts. */
export function withoutSecrets(settings: Settings): Settings {
  const { alerts } = settings;
  if (!alerts.ntfy) return settings;
  return { ...settings, alerts: { ...alerts, ntfy: `${URL.parse(alerts.ntfy)?.origin ?? ""}/…` } };
}
