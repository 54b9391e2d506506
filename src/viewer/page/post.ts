/** Runs one of the server's actions. Throws an error whose message can be shown to the user. */
export async function post<T = null>(action: string, body: unknown): Promise<T> {
  const response = await fetch(action, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("This page has lost its server. Run plain-speak view to get it back.");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return await response.json();
}
