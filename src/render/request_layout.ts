// Decides what is shown of a request, and in what order, for both the terminal and the page.

import { withCommas } from "../base/words.ts";
import type { Request, Row } from "../session/types.ts";
import type { DialogQuestion } from "../turn/dialog.ts";
import { type DiffLine, diffLines, diffSize } from "./diff.ts";
import { HIDDEN_MARK, revealHidden } from "./hidden.ts";

/** One part of a request. Its text has no hidden characters left. */
export type RequestPart =
  | { type: "text" | "code" | "markdown" | "warning"; label: string; text: string }
  | { type: "diff"; label: string; lines: DiffLine[] };

/** A heading for each kind of request. */
export const REQUEST_TITLES: Readonly<Record<Request["kind"], string>> = {
  card: "A reply is waiting for your answer",
  question: "The agent has a question",
  plan: "The agent asks you to approve its plan",
  permission: "The agent asks for your permission",
  stopped: "The agent has stopped",
};

const DETAIL_LABELS = { command: "Command", address: "Web address", text: "Details" };

const NO_CONTENT = "The details are not available here. Read and answer it in the agent's window.";
const HAS_HIDDEN = "This contains invisible characters. Each one is shown as a code in ⟨ ⟩.";

function prose(label: string, text: string): RequestPart {
  return { type: "text", label, text: revealHidden(text, "prose") };
}

function code(label: string, text: string): RequestPart {
  return { type: "code", label, text: revealHidden(text, "code") };
}

function warning(text: string): RequestPart {
  return { type: "warning", label: "", text };
}

function detailPart({ detail, format }: Request): RequestPart {
  if (format === "markdown") {
    return { type: "markdown", label: "", text: revealHidden(detail, "prose") };
  }
  if (format !== "diff") return code(DETAIL_LABELS[format], detail);
  if (!detail) return prose("Change", "The text of the file does not change.");
  const lines = diffLines(detail);
  return { type: "diff", label: `Change (${diffSize(lines)})`, lines };
}

function contentParts(request: Request): RequestPart[] {
  const { kind, summary, description, detail, advice, path, otherInput, format, dialog } = request;
  if (kind === "card") return [prose("", summary)];
  if (kind === "stopped") return [prose("", advice), code("Error message", detail)];
  const toolPart = code("Tool", dialog?.tool ?? "");
  if (!request.hasContent) {
    return [...kind === "permission" ? [toolPart] : [], prose("", NO_CONTENT)];
  }
  if (kind !== "permission") return [prose("", description), detailPart(request)];
  return [
    prose("The agent's description", description),
    ...format === "command" || format === "diff" ? [] : [toolPart],
    code("File", path),
    detailPart(request),
    code("Other details", otherInput),
  ];
}

function textOf(part: RequestPart): string {
  return part.type === "diff" ? part.lines.map(({ text }) => text).join("\n") : part.text;
}

/** Lays out everything in a request except its questions. */
export function requestParts(request: Request): RequestPart[] {
  const parts = contentParts(request).filter(textOf);
  const isApproval = request.kind === "permission" || request.kind === "plan";
  const hasHidden = isApproval && parts.some((part) => HIDDEN_MARK.test(textOf(part)));
  const tooLong = `This is too long to show in full: ${withCommas(request.omitted)} ` +
    "characters are missing. Read it in the agent's window.";
  return [
    ...request.dialog?.agent ? [prose("", "This comes from one of the agent's helpers.")] : [],
    ...request.omitted ? [warning(tooLong)] : [],
    ...hasHidden ? [warning(HAS_HIDDEN)] : [],
    ...parts,
  ];
}

/** A request's questions. Those of a dialog have their hidden characters revealed. */
export function requestQuestions({ kind, questions }: Request): DialogQuestion[] {
  if (kind === "card") return questions;
  return questions.map((question) => ({
    ...question,
    text: revealHidden(question.text, "prose"),
    options: question.options.map((option) => ({
      ...option,
      text: revealHidden(option.text, "prose"),
      description: revealHidden(option.description ?? "", "prose"),
      preview: revealHidden(option.preview ?? "", "prose"),
    })),
  }));
}

/** Introduces a session's queued requests. */
export function queueNotice({ request, queued }: Pick<Row, "request" | "queued">): string {
  if (!queued.length) return "";
  if (request) {
    return `${queued.length} more ${queued.length === 1 ? "is" : "are"} waiting behind this.`;
  }
  return `${queued.length} requests are waiting. The agent's window may show them in another order.`;
}
