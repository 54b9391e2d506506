import { forgetButtons } from "../alerts/buttons.ts";
import { list, remove } from "../base/files.ts";
import { stripControls } from "../card/controls.ts";
import { dataDir, type Env, stateDir } from "../config/paths.ts";
import { forgetSession } from "../store/forget.ts";
import { outboxFolder, sessionPrefix } from "../hosts/shared/outbox/protocol.ts";
import type { SessionKey } from "../store/layout.ts";
import { knownSessions } from "../session/known.ts";
import { isDemoSession } from "../turn/records.ts";
import { type Command, UsageError } from "./command.ts";
import { print } from "./output.ts";
import { loggedSessionNamed } from "./session_name.ts";

/** A sender that was killed leaves its answer in the outbox. */
function deleteUnsentAnswers(env: Env, key: SessionKey): void {
  const outbox = outboxFolder(dataDir(env));
  for (const name of list(outbox)) {
    if (name.startsWith(sessionPrefix(key))) remove(`${outbox}/${name}`);
  }
}

/** `plain-speak forget` */
export const command: Command = {
  usage: "forget SESSION",
  help: `Deletes everything that Plain Speak has stored about a session, including any answer
that has not been delivered. The agent's own transcript is kept.
Name it by the start of its id, its title or its folder. "demo" names all the demo's sessions.`,
  example: "forget 68a7bcf9",
  options: {},
  maxPositionals: 1,
  async run({ positionals: [id] }) {
    if (!id) {
      throw new UsageError(
        "Name the session to forget. To list them, run: plain-speak inbox --all",
      );
    }
    const root = stateDir(Deno.env);
    const sessions = id === "demo"
      ? knownSessions(root).filter(({ session }) => isDemoSession(session))
      : [await loggedSessionNamed(root, id, "all")].filter((key) => key !== null);
    if (!sessions.length) {
      throw new UsageError(`No session "${id}". To list them, run: plain-speak inbox --all`);
    }
    for (const key of sessions) {
      deleteUnsentAnswers(Deno.env, key);
      forgetButtons(Deno.env, key);
      await forgetSession(root, key);
      print(stripControls(`Forgot ${key.host} session ${key.session}.`));
    }
    return 0;
  },
};
