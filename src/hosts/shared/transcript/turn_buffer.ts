import type { Turn } from "../../../transcript/model.ts";

/** How far back a rewind is followed. Older turns are released, to limit memory use. */
const REWIND_TURNS = 500;
const REWIND_BYTES = 32 * 2 ** 20;
const MAX_MARKS = 100_000;

/** The turns that a rewind can still remove, and the marked rows that it can go back to. */
export class TurnBuffer {
  /** How many turns the session has so far. */
  count = 0;
  #held: { turn: Turn; offset: number }[] = [];
  /** For each marked row, the number of turns and of the last turn's steps at that row. */
  #marks = new Map<string, { turns: number; steps: number }>();

  /** The newest turn. */
  get last(): Turn | undefined {
    return this.#held.at(-1)?.turn;
  }

  /** Adds a turn that starts at a byte offset. */
  add(turn: Turn, offset: number): void {
    this.#held.push({ turn, offset });
    this.count++;
  }

  /** Marks the current position under a row's id. */
  mark(id: string): void {
    if (this.#marks.size >= MAX_MARKS) this.#marks = new Map([...this.#marks].slice(MAX_MARKS / 2));
    this.#marks.set(id, { turns: this.count, steps: this.last?.steps.length ?? 0 });
  }

  /** How many turns there were at a marked row. */
  countAt(id: string): number | undefined {
    return this.#marks.get(id)?.turns;
  }

  /** Whether the user typed a message after a marked row, within that row's turn. */
  hasSteerAfter(id: string): boolean {
    const { turns, steps } = this.#marks.get(id)!;
    const turn = turns <= this.count && this.#held.at(turns - this.count - 1)?.turn;
    return Boolean(turn && turn.steps.slice(steps).some(({ kind }) => kind === "steer"));
  }

  /** Drops the steps of the last turn that follow a marked row, which leaves it unfinished. */
  cutAt(id: string): void {
    const turn = this.last!;
    turn.steps.length = this.#marks.get(id)!.steps;
    turn.end = "interrupted";
  }

  /** Drops all but the first `count` turns. */
  keep(count: number): void {
    while (this.count > count && this.#held.pop()) this.count--;
  }

  /** Removes and returns the turns that no later row can change, or with `final` all of them. */
  take({ final, rewinds }: { final: boolean; rewinds: boolean }): Turn[] {
    const held = this.#held;
    let ready = held.length - (final ? 0 : 1);
    if (rewinds && !final && ready > 0) {
      const newest = held.at(-1)!.offset;
      const near = held.findIndex(({ offset }) => newest - offset <= REWIND_BYTES);
      ready = Math.max(near - 1, held.length - REWIND_TURNS);
    }
    return held.splice(0, Math.max(ready, 0)).map(({ turn }) => turn);
  }
}
