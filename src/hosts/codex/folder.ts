import { type Env, homeDir } from "../../config/paths.ts";

/** Codex's own folder. */
export function codexDir(env: Env): string {
  return env.get("CODEX_HOME") || `${homeDir(env)}/.codex`;
}

/** The folder that holds the socket of Codex's daemon. */
export function daemonFolder(codexHome: string): string {
  return `${codexHome}/app-server-control`;
}
