/** Two 32-bit hashes of a text. */
function hashes(text: string): [number, number] {
  let a = 0x811c9dc5;
  let b = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul((b << 5 | b >>> 27) ^ code, 0x85ebca6b);
  }
  return [a >>> 0, b >>> 0];
}

/** A short fingerprint of a text, for telling repeats apart. Not for security. */
export function fingerprint(text: string): string {
  const [a, b] = hashes(text);
  return a.toString(36) + b.toString(36).padStart(7, "0");
}

/** A fingerprint as a positive whole number. */
export function keyOf(text: string): number {
  const [a, b] = hashes(text);
  return a * 2 ** 21 + (b >>> 11) || 1;
}
