/**
 * How many prompts back to look for the loss of the directive. Each prompt looks, so older turns
 * hold no news; a repair may count as a prompt.
 */
export const RECENT_PROMPTS = 3;
