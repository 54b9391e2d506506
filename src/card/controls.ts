// deno-lint-ignore-file no-control-regex

// An OSC or DCS string counts only when it is closed on its line, so that a stray introducer
// cannot swallow the text after it.
const STRINGS = /(?:\x1b[\]PX^_]|\x9d)[^\x07\x1b\x9c\x9d\n]*(?:\x07|\x1b\\|\x9c)/g;
const SEQUENCES = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/g;
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Removes terminal escape sequences, control characters and direction overrides. Tabs and
 * newlines stay.
 */
export function stripControls(text: string): string {
  if (text.search(CONTROLS) < 0) return text;
  return text.replace(/\r\n?/g, "\n")
    .replace(STRINGS, "").replace(SEQUENCES, "").replace(CONTROLS, "");
}
