import type { Row } from "../session/types.ts";

/** The address of a session within the page. */
export function hashOf({ host, session }: Pick<Row, "host" | "session">): string {
  return `#${host}/${encodeURIComponent(session.toWellFormed())}`;
}
