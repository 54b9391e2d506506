// The same file holds accounts and credentials, so no other table is ever queried.

import { objectOf } from "../../base/json.ts";
import { asText, decoded } from "../shared/transcript/fields.ts";
import type { Store } from "../shared/transcript/reader.ts";

/** A session's title until the model has generated one. */
const PLACEHOLDER = /^(New|Child) session - \d{4}-/;

/** OpenCode's SQLite store, as rows in the shape of its export. */
export const store: Store = {
  tables: ["session", "message", "part"],
  *sessions(query) {
    const sql = "SELECT * FROM session ORDER BY time_created DESC, id";
    for (
      const { id, parent_id: parentID, directory, revert, time_created: created } of query(sql)
    ) {
      const header = {
        info: { id, parentID, directory, revert: decoded(revert), time: { created } },
      };
      yield { id: asText(id), subagent: Boolean(parentID), header };
    }
  },
  *messages(query, session, limit) {
    const sql = `SELECT id, data FROM message WHERE id IN
      (SELECT id FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT ?)
      ORDER BY time_created, id`;
    for (const { id, data } of query(sql, session, limit)) {
      const parts = query("SELECT data FROM part WHERE message_id = ? ORDER BY id", asText(id));
      yield {
        info: { ...objectOf(decoded(data)), id },
        parts: Array.from(parts, (part) => decoded(part.data)),
      };
    }
  },
  sessionName(query, session) {
    const [row] = query("SELECT title FROM session WHERE id = ?", session);
    return PLACEHOLDER.test(asText(row?.title)) ? null : row?.title;
  },
};
