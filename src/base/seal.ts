// Text that one process leaves on disk for another, unreadable once their shared secret is gone.

const IV_BYTES = 12;

async function keyFrom(secret: string): Promise<CryptoKey> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return await crypto.subtle.importKey("raw", hash, "AES-GCM", false, ["encrypt", "decrypt"]);
}

/** Encrypts a text with a secret that is random already, such as a UUID. */
export async function seal(text: string, secret: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const plain = new TextEncoder().encode(text);
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyFrom(secret), plain);
  // Twelve bytes need no padding, so the two parts decode as one.
  return iv.toBase64() + new Uint8Array(sealed).toBase64();
}

/** The text that was sealed, or `null` if that was done with another secret. */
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
