import assert from "node:assert/strict";
import { formatCard } from "../../src/card/format.ts";
import { storedCard } from "../../src/card/notes.ts";
import { resultOf } from "./support.ts";

const CHOICE = "1. Which?\n   - A. x\n   - B. y";

for (
  const [parts, ...notes] of [
    [{ questions: "None right now. I still need your key." }, "I still need your key."],
    [{ questions: "None — but tell me if it looks off." }, "None — but tell me if it looks off."],
    [{ questions: "Nothing, except the key." }, "Nothing, except the key."],
    [{ questions: "None.\n\nThe key expires." }, "The key expires."],
    [{ questions: "The backup finished." }, "The backup finished."],
    [{ questions: `Before I wipe it, confirm:\n${CHOICE}` }, "Before I wipe it, confirm:"],
    [{ questions: `${CHOICE}\n\n## Notes\nIt is slow.` }, "## Notes\nIt is slow."],
    [{ action: "None. I still need your API key" }, "None. I still need your API key"],
    [{ action: "None — do not close this" }, "None — do not close this"],
    [{ action: "None\nKeep this open." }, "None\nKeep this open."],
    [{ action: "Commit locally, then Push to remote" }, "Commit locally, then Push to remote"],
    [{ action: "Answer questions — your key is missing" }, "your key is missing"],
    [{ action: "None", questions: "None." }],
    [{ action: "None needed (for now)", questions: "No questions at this time." }],
    [{ action: "Push to remote — after lunch" }],
    [{ action: "Archive — after backing up" }],
  ]
) {
  Deno.test(`notes: ${JSON.stringify(parts)}`, () => {
    const result = resultOf(parts);
    assert.deepEqual(result.card.notes, notes);
    const oldRecord = { ...result, card: { ...result.card, notes: undefined } };
    assert.deepEqual(storedCard(oldRecord), result.card);
    for (const note of notes) assert.ok(formatCard(result.card).includes(note.split("\n")[0]));
  });
}
