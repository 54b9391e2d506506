import { keyOf } from "./fingerprint.ts";

const FIRST_SLOTS = 1024;

/** Adds a key to a table that has room. Says whether it is new. */
function insert(slots: Float64Array, key: number): boolean {
  let at = key % slots.length;
  while (slots[at] !== 0 && slots[at] !== key) at = (at + 1) % slots.length;
  const isNew = slots[at] === 0;
  slots[at] = key;
  return isNew;
}

/** A set of texts, held as fingerprints. A `Set` of a million would take hundreds of megabytes. */
export class Seen {
  #slots = new Float64Array(FIRST_SLOTS - 1);
  #size = 0;

  /** Adds a text. Says whether it is new. */
  add(text: string): boolean {
    if (this.#size * 3 > this.#slots.length * 2) {
      const old = this.#slots;
      this.#slots = new Float64Array(old.length * 2 + 1);
      for (const key of old) if (key) insert(this.#slots, key);
    }
    const isNew = insert(this.#slots, keyOf(text));
    if (isNew) this.#size++;
    return isNew;
  }
}
