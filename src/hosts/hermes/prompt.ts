import type { Turn } from "../../transcript/model.ts";

/** Hermes reviews itself every few turns, and passes on the news of background work. */
const OWN_PROMPT = /^(Review the conversation above|\[(SYSTEM|IMPORTANT): Background process)/;

/** Who started a turn. The hook and the reader both go by this. */
export function originOf(text: string): Turn["origin"] {
  return OWN_PROMPT.test(text) ? "system" : "user";
}
