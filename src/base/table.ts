/** Rows of numbers. A million rows as objects would take hundreds of megabytes. */
export class Table {
  #cells: Float64Array;
  /** How many rows there are. */
  length: number;

  /** Starts empty, or with the first `length` rows of some cells. */
  constructor(readonly width: number, cells: Float64Array = new Float64Array(), length = 0) {
    this.#cells = cells;
    this.length = length;
  }

  /** One cell. */
  at(row: number, column: number): number {
    return this.#cells[row * this.width + column]!;
  }

  /** Adds a row. */
  push(cells: number[]): void {
    const used = this.length++ * this.width;
    if (used + this.width > this.#cells.length) {
      const old = this.#cells;
      this.#cells = new Float64Array(used * 2 + this.width);
      this.#cells.set(old);
    }
    this.#cells.set(cells, used);
  }

  /** The bytes of the first rows. */
  bytes(rows: number): Uint8Array {
    return new Uint8Array(this.#cells.buffer, 0, rows * this.width * 8);
  }
}
