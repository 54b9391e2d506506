import type { StoredSession } from "./stored.ts";

function lastSeen({ record, activity }: StoredSession): number {
  return Math.max(Date.parse(record?.ts ?? "") || 0, Date.parse(activity?.ts ?? "") || 0);
}

/**
 * The sessions that a name may mean, newest first: those with that id, or else those whose id
 * starts with it. The name may be led by a host, as in `codex/0199`.
 */
export function sessionsNamed(sessions: readonly StoredSession[], name: string): StoredSession[] {
  const ids = ({ host, session }: StoredSession): string[] =>
    name.startsWith(`${host}/`) ? [session, `${host}/${session}`] : [session];
  const exact = sessions.filter((stored) => ids(stored).includes(name));
  const found = exact.length
    ? exact
    : sessions.filter((stored) => ids(stored).some((id) => id.startsWith(name)));
  return found.sort((a, b) => lastSeen(b) - lastSeen(a));
}
