// Builds host-neutral turns. Each host's reader calls these methods as it reads rows.

import { mayHoldCard } from "../../../card/markers.ts";
import type {
  HostError,
  SessionInfo,
  Step,
  TextStep,
  ToolStep,
  Turn,
  TurnEnd,
} from "../../../transcript/model.ts";
import { isRepairRequest } from "../../../turn/wording.ts";
import { objectOf, type Payload, textOf } from "../../../base/json.ts";
import { refusalWords, type ToolResult, withResult } from "./answers.ts";
import { askedBy } from "./asked.ts";
import { diffOf } from "./edits.ts";
import { isoTime, isSubagentTool, toolDetail } from "./fields.ts";
import { DirectiveTracker, isOurs, MARKER } from "./directive_tracker.ts";
import { TurnBuffer } from "./turn_buffer.ts";

/** What starts a turn. Ids are as the host wrote them. */
export interface Prompt {
  text: string;
  id?: unknown;
  rowId?: unknown;
  origin?: Turn["origin"];
  plan?: boolean;
}

/** Where the row being read is. */
export interface Cursor {
  line: number;
  /** The byte offset, or for an item of a JSON document its index in the list. */
  offset: number;
  /** For a document, the line of each item of its top-level lists, by the list's key. */
  itemLines?: Map<string, number[]>;
}

/** How a transcript is being read. */
export interface BuildOptions {
  /** Keep only the steps that decide a turn's final reply. */
  lean?: boolean;
  /** Reading began in the middle of the session. */
  partial?: boolean;
  /** The last row that a rewind kept, or `""` for none, while the transcript does not show it. */
  rewoundTo?: string;
}

/** Builds the turns of one session. */
export class TurnBuilder {
  readonly turns = new TurnBuffer();
  cursor: Cursor = { line: 0, offset: 0 };
  #time: unknown = null;
  #directive = new DirectiveTracker();
  #expected: (Prompt & { line: number; offset: number; time: unknown }) | null = null;
  #tools = new Map<unknown, ToolStep>();
  #turnWithCard: Turn | undefined;
  #latestAction: { turn: Turn; step: Step } | undefined;

  constructor(readonly info: SessionInfo, readonly options: BuildOptions) {}

  /** When the row being read was written, in the host's own format. */
  get time(): unknown {
    return this.#time;
  }

  set time(time: unknown) {
    this.#time = time;
    this.info.began ??= isoTime(time) ?? undefined;
  }

  /** The turn being read, unless a new one is expected. */
  get turn(): Turn | undefined {
    return this.#expected ? undefined : this.turns.last;
  }

  /** With `lean`, whether the current turn may have a card. */
  get hasCard(): boolean {
    return this.#turnWithCard !== undefined && this.#turnWithCard === this.turn;
  }

  /** Reads each item of a document's list as a row of its own. */
  each(row: Payload, key: string, read: (item: Payload) => void): void {
    const { cursor } = this;
    const items = row[key];
    if (!Array.isArray(items)) return;
    items.forEach((item, index) => {
      const line = cursor.itemLines?.get(key)?.[index] ?? cursor.line;
      this.cursor = { line, offset: index };
      read(objectOf(item));
    });
    this.cursor = cursor;
  }

  /** Starts a turn, unless the prompt is our own repair request. */
  prompt(prompt: Prompt): void {
    if (isRepairRequest(prompt.text)) return this.redrive(prompt.text);
    this.expect(prompt);
    this.#current();
  }

  /** Records a prompt that starts a turn only if the agent responds to it. `null` cancels it. */
  expect(prompt: Prompt | null): void {
    const { line, offset } = this.cursor;
    this.#expected = prompt && { ...prompt, line, offset, time: this.time };
  }

  /** Adds the agent's text, and returns its step. Blocks with the same `id` form one message. */
  text(text: string, id?: unknown): TextStep | null {
    if (!text.trim()) return null;
    const turn = this.#current();
    const last = this.#lastAction();
    if (this.options.lean && mayHoldCard(text)) this.#turnWithCard = turn;
    if (last?.kind === "text" && last.id === id) {
      last.text += `\n\n${text}`;
      return last;
    }
    // A message that is only a card is a repair reply, even if the host did not save the repair
    // request.
    if (text.trimStart().startsWith(MARKER)) {
      if (last?.kind === "text" && turn.end === "completed") this.redrive("", true);
      else if (last?.kind === "redrive") last.ours = true;
    }
    const replaces = this.options.lean && turn.steps.at(-1)?.kind === "text";
    if (replaces && !this.hasCard) turn.steps.pop();
    const { line, offset } = this.cursor;
    const step: TextStep = { kind: "text", text, line, id: textOf(id) ?? `@${offset}` };
    this.#addAction(step);
    return step;
  }

  /** Adds reasoning. */
  thinking(text: unknown): void {
    this.#current();
    this.#addSideStep({ kind: "thinking", chars: textOf(text)?.length ?? 0 });
  }

  /** Adds a tool call. */
  tool(call: { id: unknown; name: unknown; input: unknown }): void {
    const { steps, end } = this.#current();
    const { lean } = this.options;
    // With `lean`, only the first of several calls in a row is kept.
    if (lean && end === "open" && steps.at(-1)?.kind === "tool") return;
    // A card written before the call may still count, so nothing after a card is dropped.
    const drops = lean && !this.hasCard;
    while (drops && steps.length && steps.at(-1)!.kind !== "redrive") steps.pop();
    const name = textOf(call.name) ?? "tool";
    const step: ToolStep = {
      kind: "tool",
      name,
      detail: lean ? "" : toolDetail(call.input),
      result: null,
      failed: false,
      subagent: isSubagentTool(name),
    };
    const asked = !lean && askedBy(name, call.input);
    if (asked) step.asked = asked;
    const diff = !lean && diffOf(name, call.input);
    if (diff) step.diff = diff;
    if (!lean) this.#tools.set(call.id, step);
    this.#addAction(step);
  }

  /** Adds a tool's result to its call. */
  result(id: unknown, outcome: ToolResult): void {
    const step = this.#tools.get(id);
    if (!step) return;
    const isFirst = step.result === null;
    step.result = outcome.result;
    step.failed = outcome.failed;
    if (step.asked) step.asked = withResult(step.asked, outcome);
    else {
      // What the user typed with Yes or No at a permission prompt must not be folded away.
      const text = outcome.note || (outcome.failed && isFirst && refusalWords(outcome.result));
      if (text) this.#addSideStep({ kind: "steer", text });
    }
  }

  /** Adds what the user said while the agent was busy. */
  steer(text: string): void {
    this.#directive.notePrompt(text);
    this.#copyDirectiveState();
    this.#addSideStep({ kind: "steer", text });
  }

  /** Records that a stop hook sent the agent back. A host may write up to three rows for this. */
  redrive(text: string, ours: boolean = isOurs(text)): void {
    this.#expected = null;
    const turn = this.#current();
    const last = this.#lastAction();
    if (last?.kind !== "redrive") this.#addAction({ kind: "redrive", text, ours });
    else if (ours && !last.ours) {
      last.text = text;
      last.ours = true;
    }
    if (ours) turn.directed = this.#directive.state.directed = true;
  }

  /** Records a compaction. Its summary may come in a later row than its notice. */
  compaction(summary: string): void {
    const last = this.turns.last?.steps.at(-1);
    if (last?.kind === "compaction" && !last.summary) last.summary = summary;
    else this.#addSideStep({ kind: "compaction", summary });
    this.#directive.noteLoss(-1);
    this.#copyDirectiveState();
  }

  /** Adds a notice from the host. */
  system(text: string): void {
    if (text) this.#addSideStep({ kind: "system", text });
  }

  /** Records text that a hook gave the model, for the running turn or else the next. */
  context(text: string): void {
    this.#directive.noteContext(text, this.turns.count - (this.turn?.end === "open" ? 1 : 0));
    this.#copyDirectiveState();
  }

  /** Sets how the current turn has ended so far. */
  end(end: TurnEnd): void {
    const turn = end === "error" && this.#expected ? this.#current() : this.turn;
    if (turn) turn.end = end;
  }

  /** Records the host's end-of-turn row. The turn is complete unless `end` says otherwise. */
  close(end?: TurnEnd): void {
    if (end) this.end(end);
    else if (this.turn?.end === "open") this.end("completed");
    if (this.turn) this.turn.closed = true;
  }

  /** Notes the failure that ended the turn, and shows its message. */
  error(error: HostError): void {
    this.end("error");
    this.system(error.message);
    if (this.turn) this.turn.error = error;
  }

  /**
   * Undoes everything after a marked row. With `partial`, an unknown row lies before all that was
   * read.
   */
  rewindTo(id: string): void {
    const count = this.turns.countAt(id);
    const isWithinTurn = count !== undefined && this.turns.hasSteerAfter(id);
    if (count !== undefined && count >= this.turns.count && !isWithinTurn) return;
    this.rewind(count);
    if (isWithinTurn) this.turns.cutAt(id);
  }

  /** Undoes all but the first `count` turns. `undefined` stands for a point that was not read. */
  rewind(count: number | undefined): void {
    if (count === undefined && !this.options.partial) return;
    this.#expected = null;
    if (count !== undefined) this.info.hasUndoneTurns = true;
    this.turns.keep(count ?? 0);
    if (this.turns.last) this.turns.last.undoneAfter = true;
    this.#directive.noteLoss(count ?? 0);
    this.#copyDirectiveState();
  }

  /** The current turn, which is started if need be. A file can begin in the middle of a turn. */
  #current(): Turn {
    if (this.turn) return this.turn;
    const from = this.#expected ?? { text: "", origin: "system", ...this.cursor, time: this.time };
    const { id, rowId, origin = "user", plan = false } = from as Prompt;
    if (this.turns.last?.end === "open") this.turns.last.end = "interrupted";
    this.#directive.notePrompt(from.text);
    this.#expected = null;
    this.#tools.clear();
    const turn: Turn = {
      id: textOf(id) ?? textOf(rowId) ?? `${this.info.id}@${from.offset}`,
      rowId: textOf(rowId) ?? undefined,
      line: from.line,
      ts: isoTime(from.time),
      prompt: from.text,
      origin,
      steps: [],
      end: "open",
      closed: false,
      plan,
      background: false,
      ...this.#directive.state,
    };
    this.turns.add(turn, from.offset);
    return turn;
  }

  /** The last message, tool call or `redrive` step of this turn. */
  #lastAction(): Step | undefined {
    return this.#latestAction?.turn === this.turn ? this.#latestAction?.step : undefined;
  }

  #addAction(step: Step): void {
    const turn = this.#current();
    turn.steps.push(step);
    turn.end = "open";
    turn.closed = false;
    // The host has retried and succeeded.
    if (turn.error) turn.error = undefined;
    this.#latestAction = { turn, step };
  }

  #addSideStep(step: Step): void {
    if (!this.options.lean) this.turns.last?.steps.push(step);
  }

  #copyDirectiveState(): void {
    const { state } = this.#directive;
    if (this.turn?.end === "open") {
      this.turn.directed = state.directed;
      this.turn.off = state.off;
      this.turn.directiveLost = state.directiveLost;
    } else if (this.turns.last) this.turns.last.directiveLost = state.directiveLost;
  }
}
