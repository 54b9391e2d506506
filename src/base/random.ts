/** 128 random bits, as text. */
export function randomSecret(): string {
  return crypto.getRandomValues(new Uint8Array(16)).toHex();
}
