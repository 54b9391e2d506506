// Plain Speak's plugin for OpenCode. `plain-speak install` writes this file and replaces any edits.
// It loads the plugin's code from the installed program, and does nothing if there is none.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

/** The launcher's path. A project's copy has none, and uses the program of whoever runs it. */
const LAUNCHER: string | null = null;

/** OpenCode treats every export as a plugin, so this is the only one. */
export async function PlainSpeak(input: unknown): Promise<unknown> {
  const dataFolder = LAUNCHER
    ? dirname(LAUNCHER)
    : `${process.env.XDG_DATA_HOME || `${homedir()}/.local/share`}/plain-speak`;
  try {
    const { program } = JSON.parse(readFileSync(`${dataFolder}/installed.json`, "utf8"));
    const { createPlugin } = await import(pathToFileURL(`${program}/opencode/plugin.js`).href);
    return createPlugin(input, { dataFolder, via: LAUNCHER ? "user" : "project" });
  } catch {
    return {};
  }
}
