/** How many letters must be added, dropped or changed to turn one word into another. */
export function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const next = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = row[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      next[j] = Math.min(swap, row[j]! + 1, next[j - 1]! + 1);
    }
    row = next;
  }
  return row[b.length]!;
}

/** The choice that a mistyped word most likely meant. */
export function nearest(word: string, choices: readonly string[]): string {
  const typed = word.slice(0, 40).toLowerCase();
  const cost = (choice: string): number => {
    const name = choice.toLowerCase();
    if (name === typed) return 0;
    if (name.startsWith(typed)) return 0.5;
    // Two letters that changed places are one slip, not two.
    const isScrambled = [...name].sort().join() === [...typed].sort().join();
    return isScrambled ? 0.75 : distance(typed, name);
  };
  return choices.reduce((best, choice) => cost(choice) < cost(best) ? choice : best);
}
