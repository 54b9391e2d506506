// Random secrets, and encryption for text that one process leaves on disk for another.

const IV_BYTES = 12;

async function keyFrom(secret: string): Promise<CryptoKey> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return await crypto.subtle.importKey("raw", hash, "AES-GCM", false, ["encrypt", "decrypt"]);
}

/** Encrypts a text. The secret must already be random, such as a UUID. */
export async function seal(text: string, secret: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const plain = new TextEncoder().encode(text);
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyFrom(secret), plain);
  // Twelve bytes need no base64 padding, so the two parts can be decoded together.
  return iv.toBase64() + new Uint8Array(sealed).toBase64();
}

/** Decrypts a text, or returns `null` if it was encrypted with another secret. */
export async function unseal(sealed: string, secret: string): Promise<string | null> {
  try {
    const bytes = Uint8Array.fromBase64(sealed);
    const cipher = { name: "AES-GCM", iv: bytes.subarray(0, IV_BYTES) };
    const plain = await crypto.subtle.decrypt(
      cipher,
      await keyFrom(secret),
      bytes.subarray(IV_BYTES),
    );
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(plain);
  } catch {
    return null;
  }
}

/** 128 random bits in hexadecimal. */
export function randomSecret(): string {
  return crypto.getRandomValues(new Uint8Array(16)).toHex();
}
