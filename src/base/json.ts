// Payloads are read field by field: a schema library would cost a hook half its time budget, and
// one odd field should not void the rest.

/** A JSON object from a host. */
export type Payload = Readonly<Record<string, unknown>>;

/** A value as an object; an empty one if it is anything else. */
export function objectOf(value: unknown): Payload {
  return value !== null && typeof value === "object" && !Array.isArray(value)
    ? value as Payload
    : {};
}

/** A value as text; `null` if it is empty or anything else. */
export function textOf(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

/** A value as a list of objects; an empty one if it is anything else. */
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
