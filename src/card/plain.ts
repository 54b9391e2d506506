// One-line text for lists, made without a markdown parser.

import { stripControls } from "./controls.ts";

/** Only this much of a text is looked at, so that a huge line costs no more than a long one. */
const MAX_LINE = 2000;

/** A text cut to at most `max` characters, with an ellipsis where it was cut. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Like {@linkcode clip}, but keeps the end too, because similar names often differ only there. */
export function clipMiddle(text: string, max: number): string {
  if (text.length <= max) return text;
  const end = text.slice(-Math.floor(max / 4)).replace(/^[\udc00-\udfff]/, "");
  return clip(text, max - end.length) + end;
}

/** A text on one line, free of control characters. */
export function oneLine(text: string): string {
  // Most lines are clean already, and the inbox has thousands.
  return (/[^ -~]| {2}/.test(text) ? stripControls(text).replace(/\s+/g, " ") : text).trim();
}

/** The first line of some markdown that has words on it, without its heading or list mark. */
export function firstLine(markdown: string): string {
  const line = markdown.slice(0, MAX_LINE).split("\n")
    .find((line) => /[\p{L}\p{N}\p{So}]/u.test(line) && !/^\s*(```|~~~)/.test(line));
  return line?.replace(/^\s*(#{1,6}|[-*+>])\s+/, "") ?? "";
}

/** A line of markdown as plain text: no bold or code marks, and links spelled out. */
export function plainLine(markdown: string): string {
  const line = oneLine(clip(markdown, MAX_LINE));
  if (!/[`*[]/.test(line)) return line;
  return line.replace(
    /`([^`]+)`|(?<![\w)/])\*\*(?=\S)([^*]+)\*\*|\[([^[\]]+)\]\(([^()\s]+)\)/g,
    (_all, code, bold, label, url) =>
      code ?? (bold ? plainLine(bold) : label === url ? url : `${label} (${url})`),
  );
}
