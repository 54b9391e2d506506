import assert from "node:assert/strict";
import { ATTENDED, claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { CARD } from "../support/replies.ts";

Deno.test("the display hook stands aside for its own session's module, and no other", async () => {
  using home = await installedHome();
  const display = (variables) =>
    claudeSession(home, { env: { ...ATTENDED, ...variables } })
      .display({ index: 0, final: true, delta: CARD });
  assert.equal(await display({ PLAIN_SPEAK_DRAWING: "s1", CLAUDE_CODE_SESSION_ID: "s1" }), null);
  assert.match(
    await display({ PLAIN_SPEAK_DRAWING: "outer", CLAUDE_CODE_SESSION_ID: "s1" }),
    /💾/,
  );
  assert.match(await display({}), /💾/);
});
