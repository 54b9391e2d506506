// Reference links, such as `[the guide][1]`. A card's fields are drawn one by one, away from the
// line that defines the reference, so each reference is rewritten as an inline link.

import { blankCodeSpans } from "./inline.ts";
import type { Line } from "./lines.ts";

const DEFINITION =
  /^ {0,3}\[([^[\]^]{1,200})\]:\s*(?:<([^<>]{0,600})>|([^\s<>]{1,600}))(?:\s+["'(].*)?\s*$/;
const REFERENCE = /(?<!\\)\[([^[\]]{1,200})\](?:\[([^[\]]{0,200})\])?(?!\()/g;

/** A reference can be far shorter than its URL, so this limits how much a message can grow. */
const MAX_INLINED = 200;

/** Markdown ignores case and spacing in a reference's name. */
function normalized(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase();
}

/** The reference that a line defines, if any. */
export function definitionOf({ clean, code }: Line): { name: string; url: string } | null {
  const match = !code && clean.includes("]:") ? DEFINITION.exec(clean) : null;
  return match && { name: normalized(match[1]!), url: match[2] ?? match[3]! };
}

/** The URL of each reference that some lines define. The first definition of a name wins. */
export function definitionsIn(lines: readonly Line[]): Map<string, string> {
  const definitions = lines.flatMap((line) => definitionOf(line) ?? []);
  return new Map(definitions.reverse().map(({ name, url }) => [name, url]));
}

/** Returns a function that rewrites references as inline links. `urlOf` may leave one as it is. */
export function referenceInliner(
  urlOf: (name: string) => string | undefined,
): (text: string) => string {
  let count = 0;
  return (text) => {
    if (!text.includes("[")) return text;
    const prose = blankCodeSpans(text);
    return text.replace(REFERENCE, (whole, label: string, name: string | undefined, at: number) => {
      if (prose[at] !== "[" || count === MAX_INLINED) return whole;
      const url = urlOf(normalized(name || label));
      if (url === undefined) return whole;
      count++;
      return `[${label}](${/[\s()]/.test(url) ? `<${url}>` : url})`;
    });
  };
}
