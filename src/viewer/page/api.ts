// Calls to the page's server.

/** Runs one of the server's actions. Throws an error whose message can be shown to the user. */
export async function post<T = null>(action: string, body: unknown): Promise<T> {
  const response = await fetch(action, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("This page has lost its connection. To reopen it, run: plain-speak view");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return await response.json();
}

/** Reads from the server. Returns `null` for an unknown session, or if nothing has changed. */
export async function get<T>(
  path: "session" | "decisions" | "row" | "recap",
  params: Record<string, string>,
): Promise<T | null> {
  const response = await fetch(`${path}?${new URLSearchParams(params)}`);
  if (response.status === 204 || response.status === 404) return null;
  if (!response.ok) throw new Error(await response.text());
  return await response.json();
}
