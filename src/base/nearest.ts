// Suggestions for a mistyped word.

/** Longer input is cut to this length, which keeps the comparison quick. */
const MAX_WORD = 40;

/** How many typing mistakes separate two words: a letter added, dropped, changed or swapped. */
export function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]!];
    for (let j = 1; j <= b.length; j++) {
      const changed = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swapped = isSwap ? rows[i - 2]![j - 2]! + 1 : Infinity;
      row[j] = Math.min(changed, swapped, above[j]! + 1, row[j - 1]! + 1);
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}

/** How far a choice is from what was typed, or `Infinity` if it is no near miss. */
function cost(typed: string, choice: string): number {
  if (choice === typed) return 0;
  if (typed.length > 1 && choice.startsWith(typed)) return 0.5;
  const shorter = Math.min(typed.length, choice.length);
  const allowed = shorter < 3 ? 0 : shorter < 7 ? 1 : 2;
  const mistakes = distance(typed, choice);
  return mistakes <= allowed ? mistakes : Infinity;
}

/** The choice that a word is a near miss for, or the start of. `undefined` if there is none. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.slice(0, MAX_WORD).toLowerCase();
  const costs = choices.map((choice) => cost(typed, choice.toLowerCase()));
  const lowest = Math.min(...costs);
  return lowest < Infinity ? choices[costs.indexOf(lowest)] : undefined;
}

/** Ends a sentence with `; did you mean GUESS?`, or with a full stop if there is no guess. */
export function didYouMean(guess: string | undefined): string {
  return guess ? `; did you mean ${guess}?` : ".";
}
