// Installs our extension. Copilot CLI loads extensions only in its experimental mode.

import { dirname } from "node:path";
import { list, remove } from "../../base/files.ts";
import {
  appendItem,
  member,
  parseObject,
  removeValue,
  replaceValue,
} from "../../base/json_text.ts";
import { readUserFile, removeUserFile, writeUserFile } from "../../base/user_file.ts";
import { dataDir } from "../../config/paths.ts";
import {
  type AnsweringSetup,
  readSetup,
  type SetupContext,
  writeSetup,
} from "../shared/answering_setup.ts";
import loader from "./loader.mjs" with { type: "text" };

const DIALECT = { comments: true, trailingCommas: true };
const OPENING = "// Plain Speak's extension for Copilot CLI.";
const EMPTY = "{}\n";

/** What the settings file said of experimental mode before we switched it on. */
type Before = "on" | "off" | "unset" | "no-file";

function extensionFile(folder: string): string {
  return `${folder}/extensions/plain-speak/extension.mjs`;
}

function apply(context: SetupContext): void {
  const { env, folder } = context;
  const existing = readUserFile(extensionFile(folder));
  if (existing && !existing.startsWith(OPENING)) {
    throw new Error(`${extensionFile(folder)} is not the extension that Plain Speak writes`);
  }
  const saved = readUserFile(`${folder}/settings.json`);
  const text = saved?.trim() ? saved : EMPTY;
  const root = parseObject(text, DIALECT);
  const setting = member(root, "experimental");
  const isOn = setting?.value === true;
  const now = isOn ? "on" : setting ? "off" : saved === null ? "no-file" : "unset";
  const earlier = isOn ? readSetup<{ before: Before }>(env, context)?.before : undefined;
  writeSetup(env, context, { before: earlier ?? now satisfies Before });

  const dataFolder = `DATA_FOLDER = ${JSON.stringify(dataDir(env))}`;
  writeUserFile(extensionFile(folder), loader.replace("DATA_FOLDER = null", () => dataFolder));
  if (isOn) return;
  const changed = setting
    ? replaceValue(text, setting, true)
    : appendItem(text, root, { key: "experimental", value: true });
  writeUserFile(`${folder}/settings.json`, changed);
}

function undo(context: SetupContext): void {
  const file = extensionFile(context.folder);
  if (readUserFile(file)?.startsWith(OPENING)) remove(file);
  for (const folder of [dirname(file), dirname(dirname(file))]) {
    if (!list(folder).length) remove(folder);
  }
  const before = readSetup<{ before: Before }>(context.env, context)?.before ?? "on";
  const settings = `${context.folder}/settings.json`;
  const text = before === "on" ? null : readUserFile(settings);
  const setting = text?.trim() && member(parseObject(text, DIALECT), "experimental");
  if (!setting || setting.value !== true) return;
  const restored = before === "off"
    ? replaceValue(text!, setting, false)
    : removeValue(text!, setting);
  if (before === "no-file" && restored.replace(/\s/g, "") === "{}") removeUserFile(settings);
  else writeUserFile(settings, restored);
}

/** Copilot CLI's setup. */
export const setup: AnsweringSetup = {
  describe: (folder) => [
    `Adds an extension: ${extensionFile(folder)}`,
    `Sets "experimental": true in ${folder}/settings.json. Copilot CLI needs that to load`,
    "extensions, and it also switches on its other experimental features.",
    "Sessions that are already open must be restarted.",
  ],
  apply,
  undo,
};
