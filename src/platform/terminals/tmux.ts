// Selects a tmux pane, and shows it in an attached client.

import { outputOf } from "./processes.ts";

/** A pane that was selected. */
export interface SelectedPane {
  /** As `SESSION:WINDOW.PANE`. */
  name: string;
  /** The pid of the client that now shows it, or `null` if no client is attached. */
  client: number | null;
  /** The command that attaches a client to it. */
  attach: string[];
}

/** Selects the pane that has a terminal device. Returns `null` if tmux cannot do so. */
export async function selectPane(
  device: string,
  { socket, env }: { socket: string; env: Record<string, string> },
): Promise<SelectedPane | null> {
  const tmux = (...args: string[]): Promise<string | null> =>
    outputOf(["tmux", "-u", "-S", socket, ...args], env);
  const rows = async (...args: string[]): Promise<string[][]> =>
    (await tmux(...args) ?? "").split("\n").filter(Boolean).map((line) => line.split(" "));

  const paneFormat = "#{pane_tty} #{pane_id} #{window_id} #{session_id} #S:#I.#P";
  const panes = (await rows("list-panes", "-a", "-F", paneFormat)).filter(([tty]) =>
    tty === device
  );
  const clientFormat = "#{client_activity} #{client_pid} #{client_tty} #{session_id}";
  const clients = (await rows("list-clients", "-F", clientFormat))
    .sort(([a], [b]) => Number(b) - Number(a));
  // A window can belong to several sessions. A client that is on one of them need not switch.
  const paneIn = (session?: string): string[] | undefined =>
    panes.find((pane) => pane[3] === session);
  const [, pid, tty, current] = clients.find((client) => paneIn(client[3])) ?? clients[0] ?? [];
  const [, pane, window, session, ...name] = paneIn(current) ?? panes[0] ?? [];
  if (!pane || !session) return null;

  const select = ["select-window", "-t", `${session}:${window}`, ";", "select-pane", "-t", pane];
  const show = tty ? [";", "switch-client", "-c", tty, "-t", session] : [];
  if (await tmux(...select, ...show) === null) return null;
  const attach = ["tmux", "-S", socket, "attach", "-t", pane];
  return { name: name.join(" "), client: pid ? Number(pid) : null, attach };
}
