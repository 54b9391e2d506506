import assert from "node:assert/strict";
import { readAction } from "../../src/card/action.ts";
import { LADDER } from "../../src/card/ladder.ts";
import { wantsOf } from "../../src/session/status.ts";
import { resultOf } from "./support.ts";

Deno.test("every rung is read through its decoration", () => {
  for (const { id, label, emoji } of LADDER) {
    for (const text of [label.toUpperCase(), `- ${emoji} **${label}**.`, `**${label}** ${emoji}`]) {
      assert.deepEqual(readAction(text).action, { id, label, detail: "" }, text);
    }
  }
});

for (
  const [text, id, detail = ""] of [
    ["Wait: the build is running.", "wait", "the build is running"],
    ["Wait (5 min (maybe))", "wait", "5 min (maybe)"],
    ["**Unblock the agent:** sign in", "unblock", "sign in"],
    ["Push to remote — after review", "push", "after review"],
    [
      "Review the doc - [plan](https://x.example/a_b)",
      "review-doc",
      "[plan](https://x.example/a_b)",
    ],
    ["Commit locally — use 2**3 or **more**", "commit", "use 2**3 or more"],
    ["Commit locally\nThe tests pass", "commit", "The tests pass"],
    ["Push to remote, then commit locally (2 files)", "commit", "2 files"],
    ["1. Update documentation\n2. Push to remote", "push"],
    ["Understand then archive / Wait", "wait"],
    ["Archive (once saved)", "custom"],
    ["Archive\n\nUnless you need the export", "custom"],
    ["- Back up\n- Archive", "custom"],
    ["Waiting", "custom"],
    ["Wait-list them", "custom"],
    ["None of the backups work", "custom"],
    ["None — nothing to do", undefined],
    ["**None** (mid-thread)", undefined],
  ]
) {
  Deno.test(`action: ${JSON.stringify(text)}`, () => {
    const action = readAction(text).action;
    assert.deepEqual([action?.id, action?.detail ?? ""], [id, detail]);
  });
}

Deno.test("background work turns an archive rung into Wait, unless a question is open", () => {
  const idOf = (parts) => resultOf(parts, { backgroundWork: true }).card.action?.id;
  assert.equal(idOf({ action: "Understand then archive" }), "wait");
  assert.equal(idOf({ action: "Archive", questions: "1. Which?" }), "answer-questions");
  assert.equal(idOf({ action: "None" }), undefined);
});

Deno.test("only a real question in the reply keeps Answer questions", () => {
  const isKept = (reply) => resultOf({ reply, action: "Answer questions" }).card.action !== null;
  assert.ok(isKept("Done.\n\nShall I push? It is safe."));
  assert.ok(isKept("Pick one:\n(a) red\n(b) blue\n\nBoth work."));
  assert.ok(!isKept("Why was it slow?\n\nAn index was missing."));
  assert.ok(!isKept("It uses `a ? b : c` at https://x.example/?q=1"));
  assert.ok(!isKept("My steps:\nA. Read\nB. Write"));
});

Deno.test("an archive label with any words after it stays in sight, in those words", () => {
  for (const label of ["Archive", "Understand then archive"]) {
    for (
      const rest of [
        " — but rotate the leaked key",
        ": 鍵を交換",
        " (key leaked)",
        ", but call Ann",
        ". Rotate it",
      ]
    ) {
      assert.deepEqual(resultOf({ action: label + rest }, { backgroundWork: true }).card.action, {
        id: "custom",
        label: label + rest,
        detail: "",
      });
    }
    assert.equal(resultOf({ action: `${label}\n\nRotate the key.` }).card.action.id, "custom");
  }
});

Deno.test("an archive label with a question anywhere on the card is raised", () => {
  for (
    const parts of [
      { response: "- Done. Should I rotate the key?" },
      { tldr: "完了しました。鍵を交換しますか？" },
      { response: "- Done.\n\n---\nهل أحذفها؟" },
      { questions: "None. But is the key still in use?" },
    ]
  ) {
    const { card, touches } = resultOf({ action: "Archive", ...parts });
    assert.deepEqual([card.action.id, touches], ["answer-questions", ["action-raised"]]);
  }
  const idOf = (parts) => resultOf({ action: "Archive", ...parts }).card.action.id;
  assert.equal(idOf({ response: "- See https://a.example/?q=1 and `a ? b : c`." }), "archive");
});

Deno.test("nothing that may need the user is filed away", () => {
  const wants = (parts) => wantsOf(resultOf(parts));
  for (const action of ["Archive", "Understand then archive"]) {
    for (
      const parts of [
        { questions: "None. I still need your key." },
        { questions: "None. Rotate the leaked key." },
        { questions: "None. The move is done but the key leaked." },
        { questions: "Die Zugangsdaten müssen erneuert werden." },
        { response: "- Done.\n\n## Warning\nKey leaked." },
      ]
    ) assert.equal(wants({ action, ...parts }), "action", JSON.stringify(parts));
    for (const questions of ["None. All done.", "Nothing from me.", "Aucune question."]) {
      assert.equal(wants({ action, questions }), "nothing", questions);
    }
  }
  assert.equal(wants({ action: "Wait — but rotate the leaked key" }), "action");
  assert.equal(wants({ action: "Wait", response: "- It runs. Shall I rotate the key?" }), "action");
  assert.equal(wants({ action: "Wait — I'll tell you", latest: "Why is it slow?" }), "nothing");
});

Deno.test("a reply that ends in a question raises a card that needs nobody, in any script", () => {
  const questions = [
    "Shall I delete the old backups?",
    "One thing is left. **Shall I delete them?** 🙂",
    "Shall I delete them? (y/n)",
    "Really delete them?!",
    "Which one do you want?\n\n- A. The old one\n- B. The new one",
    "Two things are open:\n1. The logo is blurred.\n2. Shall I replace it?",
    "要删除旧的备份吗？",
    "要删除旧的备份吗。",
    "古いバックアップを削除しますか。",
    "이전 백업을 삭제할까요?",
    "هل أحذف النسخ القديمة؟\u200f",
    "Να διαγράψω τα παλιά αντίγραφα;",
    "Ջնջե՞մ հին պատճենները։",
    "ልሰርዝ፧",
    "ต้องการลบไฟล์เก่าไหมครับ",
    "¿Borro las copias antiguas?",
  ];
  for (const question of questions) {
    for (const action of ["Archive", "Understand then archive", "Wait"]) {
      const { card, repair } = resultOf({ reply: `It is done.\n\n${question}\n\n---`, action });
      assert.deepEqual([card.action.id, card.notes, repair], [
        "answer-questions",
        [question],
        null,
      ]);
    }
  }
});

Deno.test("a closing question that holds a secret is not copied to the card", () => {
  const { card } = resultOf({ reply: "Is the password hunter2 still right?", action: "Archive" });
  assert.deepEqual(card.notes, ["The full reply ends with a question."]);
  assert.equal(card.action.id, "answer-questions");
});

Deno.test("a question mark elsewhere in the reply leaves Archive alone", () => {
  const replies = [
    "Why did it fail? The cache was stale.",
    "Why did it fail?\n\nThe cache was stale.",
    "The field is now `name?`",
    "It is at https://example.com/?q=1",
    "It prints:\n\n```\nContinue?\n```",
    "The form says:\n\n> Forgot your password?",
    "The line is now x = 1;",
  ];
  for (const reply of replies) {
    assert.equal(resultOf({ reply, action: "Archive" }).card.action.id, "archive", reply);
  }
});
