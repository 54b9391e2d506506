import type { Turn } from "../../transcript/model.ts";

const BACKGROUND_NEWS = /^\[(SYSTEM|IMPORTANT): Background process/;

/** Every few turns, Hermes runs a hidden review of the conversation under the session's own id. */
export function isSelfReview(text: string): boolean {
  // A user's prompt may start with the same words.
  return text.startsWith("Review the conversation above") &&
    /\b(memory|skills?|two things|nothing to save)\b/i.test(text);
}

/** Who started a turn. The adapter and the reader both use this. */
export function originOf(text: string): Turn["origin"] {
  return isSelfReview(text) || BACKGROUND_NEWS.test(text) ? "system" : "user";
}
