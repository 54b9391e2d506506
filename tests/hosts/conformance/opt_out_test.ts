import assert from "node:assert/strict";
import { CARD, PLAIN } from "../../support/replies.ts";
import { PLAYERS } from "./players.ts";
import { stageFor } from "./stage.ts";

for (const [host, { play }] of Object.entries(PLAYERS)) {
  Deno.test(`${host}: with output off, a repair works and holds no text`, async () => {
    using stage = stageFor(host);
    stage.home.write(".config/plain-speak/config.json", { output: "off" });
    const player = play(stage);
    await player.start?.();
    await player.prompt("Fix it");
    await player.stop(`Zebra. ${PLAIN}`);
    // Cursor hands over each message before it is known to be the last.
    if (host === "cursor") await player.fire("reply", { text: "Zebra again" });
    assert.match(stage.scratch(), /in_flight/);
    assert.doesNotMatch(stage.scratch(), /Zebra/);
    await player.stop(CARD, { sentBack: true });
    assert.deepEqual(stage.endings(), ["applied repaired"]);
  });
}
