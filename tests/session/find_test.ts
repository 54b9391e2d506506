import assert from "node:assert/strict";
import { findSessions } from "../../src/session/find.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded } from "../viewer/seed.ts";

const LONG_AGO = 3 * 24 * 60;

Deno.test("an exact id, folder or title outranks a partial match, even when closed", async () => {
  using home = tempHome();
  const sessions = [
    ["1111", "/srv/shop", "Old prices", LONG_AGO],
    ["2222", "/srv/blog", "Add shop link to footer", 1],
    ["db77", "/srv/notes", "Footer", LONG_AGO],
    ["3333", "/srv/db", "Tidy the wiki tables", 1],
    ["4444", "/srv/db", "Older work", LONG_AGO],
    ["5555", "/srv/wiki", "Fix the search", 1],
    ["blog", "/srv/misc", "A short id", LONG_AGO],
  ];
  for (const [session, cwd, latest, minutes] of sessions) {
    await addReply(home, { session, cwd, minutes, text: carded("Done.", { latest, tldr: "Ok" }) });
  }
  await home.cli(["archive", "5555"]);
  const expected = {
    shop: "1111",
    footer: "db77",
    wiki: "5555",
    db: "3333",
    blog: "2222",
    db7: "db77",
    "shop link": "2222",
    prices: "1111",
  };
  for (const [name, session] of Object.entries(expected)) {
    assert.deepEqual(
      (await findSessions(home.env, name)).map((row) => row.session),
      [session],
      name,
    );
  }
});
