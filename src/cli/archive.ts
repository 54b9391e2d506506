import { counted } from "../base/words.ts";
import { readInbox } from "../session/list.ts";
import { markSession } from "../session/marks.ts";
import type { Row } from "../session/types.ts";
import { type Command, UsageError } from "./command.ts";
import { print } from "./output.ts";
import { sessionNamed } from "./session_name.ts";

function isFinished({ archived, unanswered, live, needsYou, action }: Row): boolean {
  return !archived && !unanswered && (!live || (action?.id === "archive" && !needsYou));
}

async function archiveFinished(): Promise<void> {
  const { items } = await readInbox(Deno.env, { folded: Infinity, shown: () => [] });
  const finished = items.map(({ row }) => row).filter(isFinished);
  for (const row of finished) await markSession(Deno.env, row, { archived: row.news });
  print(
    finished.length
      ? `Archived ${counted(finished.length, "session")}.`
      : "No session is finished, so nothing was archived.",
  );
}

/** `plain-speak archive`. */
export const command: Command = {
  usage: "archive [--undo] SESSION... | --finished",
  help: `Takes sessions off the inbox until something new happens in them. Their records
are kept. Name each session by its folder, its title or the start of its id.

  --finished  Archive the sessions whose card says Archive, and the closed ones.
              Sessions that were left unanswered stay
  --undo      Put the named sessions back`,
  example: "archive --finished",
  options: { finished: { type: "boolean" }, undo: { type: "boolean" } },
  maxPositionals: Infinity,
  async run({ flags, positionals: names }): Promise<number> {
    if (flags.finished && flags.undo) throw new UsageError("--undo needs the session to put back");
    if (!flags.finished && !names.length) {
      throw new UsageError("Name a session, or add --finished to archive all finished sessions");
    }
    // All names are resolved first, so that a wrong name archives nothing.
    const rows = [];
    const first = flags.undo ? "archived" : "live";
    for (const name of names) rows.push(await sessionNamed(name, { first }));
    for (const row of rows) {
      await markSession(Deno.env, row, { archived: flags.undo ? null : row.news });
      print(`${flags.undo ? "Put back" : "Archived"}: ${row.title}`);
    }
    if (flags.finished) await archiveFinished();
    return 0;
  },
};
