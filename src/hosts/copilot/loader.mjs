// Plain Speak's extension for Copilot CLI. `plain-speak install --answering` writes this file.
// It loads the extension's code from the installed program, and does nothing if there is none.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const DATA_FOLDER = null;

// Copilot CLI provides this package to its extensions.
const SDK = "@github/copilot-sdk/extension";
const session = await (await import(SDK)).joinSession({});
try {
  const { program } = JSON.parse(readFileSync(`${DATA_FOLDER}/installed.json`, "utf8"));
  const { start } = await import(pathToFileURL(`${program}/copilot/extension.js`).href);
  await start(session, DATA_FOLDER);
} catch {
  // Plain Speak has been removed.
}
