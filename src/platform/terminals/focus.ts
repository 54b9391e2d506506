// Brings the terminal in which a process runs to the front. Nothing here types into a terminal.

import { parentOf } from "../../base/files.ts";
import { activateApp, selectTab, TAB_SCRIPTS } from "./darwin.ts";
import {
  type ListedProcess,
  nameOf,
  outputOf,
  type ProcessList,
  type Variables,
  variablesOf,
} from "./processes.ts";
import { type SelectedPane, selectPane } from "./tmux.ts";

/** What was done to show a terminal, and what is known of it. */
export interface FocusResult {
  /** The tmux pane that was selected, if it runs in one. */
  pane?: SelectedPane;
  /** The terminal program, such as `kitty`, and the terminal's device. */
  program: string;
  device: string;
  /** Whether its own window or tab is now in front, or only the program, or nothing. */
  raised: "terminal" | "program" | null;
  /** What the user could set up to make this work fully. */
  hint?: string;
}

/** A terminal, as seen from a process in it. */
interface Terminal {
  device: string;
  /** The process that provides the terminal: an emulator, tmux's server or sshd. */
  owner: ListedProcess | undefined;
  variables: Variables;
  /** The variables that the helper programs need. */
  env: Record<string, string>;
}

type Raised = Pick<FocusResult, "raised" | "hint">;

const HINTS = {
  kitty: "To go to the right kitty tab, add these lines to kitty.conf and restart kitty:\n" +
    "  allow_remote_control socket-only\n  listen_on unix:${HOME}/.kitty-socket",
  xdotool: "To have its window brought to the front, install xdotool.",
  automation: "To go to the right tab, allow this under System Settings > Privacy & Security > " +
    "Automation.",
};

const HELPER_VARIABLES = ["DISPLAY", "XAUTHORITY", "WEZTERM_UNIX_SOCKET"];

async function terminalOf(process: ListedProcess, processes: ProcessList): Promise<Terminal> {
  let owner = processes.get(process.parent);
  while (owner && owner.device === process.device) owner = processes.get(owner.parent);
  const variables = await variablesOf(process.pid);
  // On macOS a terminal's helper is beside its program. The page's own PATH may be very short.
  const folders = [
    Deno.env.get("PATH"),
    variables.PATH,
    owner?.program.startsWith("/") && parentOf(owner.program),
  ];
  const env: Record<string, string> = { PATH: folders.filter(Boolean).join(":") };
  for (const name of HELPER_VARIABLES) if (variables[name]) env[name] = variables[name];
  return { device: process.device!, owner, variables, env };
}

/** The X11 window of a terminal, if there is exactly one that it can be in. */
async function x11Window(
  { owner, variables: { WINDOWID }, env }: Terminal,
): Promise<string | null> {
  if (!owner) return null;
  // A terminal that was started from another terminal may pass on that one's WINDOWID.
  if (WINDOWID && WINDOWID !== (await variablesOf(owner.pid)).WINDOWID) return WINDOWID;
  const found = await outputOf(
    ["xdotool", "search", "--onlyvisible", "--pid", `${owner.pid}`],
    env,
  );
  return /^(\d+)\n$/.exec(found ?? "")?.[1] ?? null;
}

/** Raises the terminal's X11 window, or its application on macOS. No tab is selected. */
async function raiseWindow(terminal: Terminal): Promise<Raised> {
  const { variables: { __CFBundleIdentifier: bundleId, DISPLAY, WAYLAND_DISPLAY }, env } = terminal;
  if (bundleId) return { raised: await activateApp(bundleId) ? "program" : null };
  if (!DISPLAY) return { raised: null };
  if (await outputOf(["xdotool", "version"], env) === null) {
    return { raised: null, hint: WAYLAND_DISPLAY ? undefined : HINTS.xdotool };
  }
  const window = await x11Window(terminal);
  const isRaised = window && await outputOf(["xdotool", "windowactivate", window], env) !== null;
  return { raised: isRaised ? "terminal" : null };
}

/** Runs a terminal's own command for selecting a tab, then raises its window. */
async function selectAndRaise(
  terminal: Terminal,
  command: string[] | null,
  hint?: string,
): Promise<Raised> {
  const isSelected = command && await outputOf(command, terminal.env) !== null;
  const window = await raiseWindow(terminal);
  return isSelected ? { raised: "terminal" } : { raised: window.raised && "program", hint };
}

async function raise(terminal: Terminal, program: string): Promise<Raised> {
  const { KITTY_LISTEN_ON, KITTY_WINDOW_ID, WEZTERM_PANE, TERM_PROGRAM = "" } = terminal.variables;
  // Over SSH the terminal is on another computer, whatever a forwarded DISPLAY says.
  if (program.startsWith("sshd")) return { raised: null };
  if (program === "kitty") {
    const select = KITTY_LISTEN_ON
      ? ["kitty", "@", "--to", KITTY_LISTEN_ON, "focus-window", "--match", `id:${KITTY_WINDOW_ID}`]
      : null;
    return await selectAndRaise(terminal, select, HINTS.kitty);
  }
  if (program.startsWith("wezterm") && WEZTERM_PANE) {
    return await selectAndRaise(terminal, [
      "wezterm",
      "cli",
      "activate-pane",
      "--pane-id",
      WEZTERM_PANE,
    ]);
  }
  const script = TAB_SCRIPTS[TERM_PROGRAM];
  if (!script) return await raiseWindow(terminal);
  if (await selectTab(script, terminal.device)) return { raised: "terminal" };
  return { ...await raiseWindow(terminal), hint: HINTS.automation };
}

/** Shows the terminal of a process that has one. */
export async function focusTerminal(
  process: ListedProcess,
  processes: ProcessList,
): Promise<FocusResult> {
  const terminal = await terminalOf(process, processes);
  const { device, owner, variables, env } = terminal;
  const program = owner ? nameOf(owner) : "a terminal";
  if (!program.startsWith("tmux")) return { program, device, ...await raise(terminal, program) };

  // TMUX is "SOCKET,PID,SESSION".
  const socket = variables.TMUX?.replace(/(,[^,]*){2}$/, "");
  const pane = socket && await selectPane(device, { socket, env }) || undefined;
  const client = processes.get(pane?.client ?? -1);
  if (!client?.device) return { pane, program: "tmux", device, raised: null };
  // The client may itself run in a pane of another tmux server.
  const others = new Map(processes);
  others.delete(client.pid);
  return { ...await focusTerminal(client, others), pane };
}
