import { useEffect, useState } from "preact/hooks";
import type { Row } from "../../session/types.ts";

/** The address of a session within the page. */
export function hashOf({ host, session }: Pick<Row, "host" | "session">): string {
  return `#${host}/${encodeURIComponent(session.toWellFormed())}`;
}

/** The part of the address after the token, as it changes. */
export function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return hash;
}
