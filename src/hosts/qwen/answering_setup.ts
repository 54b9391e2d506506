// Qwen Code takes a message as the user's if it comes with a controller token that the user made.

import { objectOf, objectsOf, parseJson, textOf } from "../../base/json.ts";
import type { Env } from "../../config/paths.ts";
import {
  type AnsweringSetup,
  readSetup,
  type SetupContext,
  writeSetup,
} from "../shared/answering_setup.ts";
import { peek } from "../shared/settings/peek.ts";

const CONTROLLERS = ["sessions", "controllers"];

interface Controller {
  id: string;
  token: string;
}

/** Our controller in a Qwen Code folder, unless there is none or the user has revoked it. */
export function controllerIn(env: Env, folder: string): Controller | null {
  const ours = readSetup<Controller>(env, { host: "qwen", folder });
  const trusted = objectsOf(peek(`${folder}/peer-controllers.json`).controllers);
  return ours && trusted.some(({ id }) => id === ours.id) ? ours : null;
}

function apply(context: SetupContext): void {
  const { env, folder, runHost } = context;
  if (controllerIn(env, folder)) return;
  const add = [...CONTROLLERS, "add", "--label", "plain-speak", "--json"];
  const line = runHost(add, { QWEN_HOME: folder }).trim().split("\n").at(-1)!;
  const { id, token } = objectOf(parseJson(line));
  if (!textOf(id) || !textOf(token)) throw new Error("this version of Qwen Code made no token");
  writeSetup(env, context, { id, token });
}

function undo({ env, folder, runHost }: SetupContext, warn: (line: string) => void): void {
  const controller = controllerIn(env, folder);
  if (!controller) return;
  const remove = [...CONTROLLERS, "remove", controller.id];
  try {
    runHost(remove, { QWEN_HOME: folder });
  } catch {
    // Qwen Code may have been uninstalled first, which must not stop our own uninstall.
    warn(`The token is deleted, but Qwen Code still lists it. Run: qwen ${remove.join(" ")}`);
  }
}

/** Qwen Code's setup. */
export const setup: AnsweringSetup = {
  describe: (folder) => [
    `Adds a controller token named plain-speak to ${folder}/peer-controllers.json.`,
    "With it, Plain Speak can send a message as you to any of your Qwen Code sessions.",
  ],
  apply,
  undo,
};
