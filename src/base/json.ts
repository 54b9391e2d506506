// Payloads are read field by field. Loading a schema library would slow every hook down, and one
// unexpected field should not invalidate the others.

/** A JSON object from a host. */
export type Payload = Readonly<Record<string, unknown>>;

/** Returns the value if it is an object, or else an empty object. */
export function objectOf(value: unknown): Payload {
  return value !== null && typeof value === "object" && !Array.isArray(value)
    ? value as Payload
    : {};
}

/** Returns the value if it is a non-empty string, or else `null`. */
export function textOf(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

/** Applies {@linkcode objectOf} to each item of an array. Any other value gives an empty array. */
export function objectsOf(value: unknown): Payload[] {
  return Array.isArray(value) ? value.map(objectOf) : [];
}

/** Parses JSON, or gives `null` if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
