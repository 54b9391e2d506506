// Replies whose shape makes a markdown parser or a careless pattern worse than linear.

const CARD = "[[PLAIN_SPEAK]]\n## Latest\nWanted the shop to load faster on phones\n" +
  "## TLDR\nBoth key pages now load three times faster\n";

/** What is repeated, by name. */
export const SHAPES: Readonly<Record<string, string>> = {
  "long list": "- an item in a list\n",
  "list of links": "- [a page](https://example.com/a?token=1)\n",
  "numbered questions": "1. Should I go on?\n   - A. Yes\n   - B. No\n",
  "links under one item": "  - https://a.example/?token=1\n",
  "questions under options": "2. x\nA. y\nB. z\nWhy?\nA. y\nB. z\n",
  "one number again": "Q 1: Why?\nA. y\nB. z\nNote.\nQ 1: Why?\n",
  "lettered lines": "A. x\n",
  "nested quotes": "> ",
  "nested lists": "- > 1. ",
  "markers": "[[PLAIN_SPEAK]]\n",
  "cards": `${CARD}## Response\n- x\n`,
  "headings": "## TLDR\n",
  "rules": "---\n",
  "fences": "```\n",
  "brackets": "[",
  "unclosed links": "[a](https://a ",
  "unclosed images": "![[a](",
  "definitions": "[a]: https://example.com/?key=1\n[a] ",
  "table rows": "| a | https://a.example/?token=1 |\n|-|-|\n",
  "addresses": "https://",
  "parameters": "https://a/?aB&",
  "tags": "<a https://a?key=1 ",
  "backticks": "`a`` ",
  "asterisks": "*a **",
  "underscores": " _a",
  "spaces": " ",
  "tabs": "\t",
  "blank lines": "\n",
  "short paragraphs": "a\n\n",
  "one word": "a",
  "question marks": "a? ",
  "labels": "Wait, ",
  "symbols": "§ ",
  "emoji": "🟢",
  "Japanese": "画面",
  "escapes": "\x1b[",
};

/** Where in a reply the repeated text goes. */
export const PLACES: Readonly<Record<string, (text: string) => string>> = {
  "no card": (text) => `${text}x`,
  "reply": (text) =>
    `See https://a.example ${text}x\n\n${CARD}## Recommended Action\nAnswer questions`,
  "archived reply": (text) => `${text}x\n\n${CARD}## Recommended Action\nArchive`,
  "TLDR": (text) => `${CARD}${text}x\n## Response\n- x`,
  "action": (text) => `${CARD}## Recommended Action\nWait ${text}x`,
  "response": (text) => `See https://a.example\n\n${CARD}## Response\n${text}x`,
  "questions": (text) => `${CARD}## Recommended Action\nAnswer questions\n## Questions\n${text}x`,
};

/** A text repeated to about so many bytes. */
export function repeatTo(unit: string, bytes: number): string {
  return unit.repeat(Math.floor(bytes / new TextEncoder().encode(unit).length));
}
