import assert from "node:assert/strict";
import { formatQuestions } from "../../src/card/format.ts";
import { questionsText } from "../../src/render/questions_text.ts";
import { REPLY, resultOf } from "./support.ts";

const CHOICE = "1. Which?\n   - A. x\n   - B. y";
const READ = ["1 Which?", "A x", "B y"];
const FENCE = "```";

function flat({ number, text, options }) {
  const rows = options.map((o) => `${o.key} ${o.text}${o.recommended ? " !" : ""}`);
  return [`${number} ${text}`, ...rows];
}

// The section, and then each of its questions.
// deno-fmt-ignore
const CASES = [
  ["None. Reply approved to go on."],
  ["No questions at this time."],
  ["1. None"],
  ["None.\n\n- The backup finished."],
  ["No questions, but should I push?", ["1 No questions, but should I push?"]],
  ["Send me the provider's key.", ["1 Send me the provider's key."]],
  ["I need:\n- the key\n- the address", ["1 I need:\n- the key\n- the address"]],
  ["Two questions:\n1. Which?\n2. When?", ["1 Which?"], ["2 When?"]],
  ["Which colour?\nWhich size?", ["1 Which colour?"], ["2 Which size?"]],
  ["- Which colour?\n- Which size?", ["1 Which colour?"], ["2 Which size?"]],
  ["A. Push?\nB. Merge?", ["1 A. Push?"], ["2 B. Merge?"]],
  ["A. x\nB. y\n2. When?", ["1 ", "A x", "B y"], ["2 When?"]],

  // Nothing is dropped, and numbers are the agent's.
  [
    "1. Should I add a payment reminder in two weeks?\n2. Delete the unpaid accounts?\n3. Keep the export?",
    ["1 Should I add a payment reminder in two weeks?"], ["2 Delete the unpaid accounts?"], ["3 Keep the export?"],
  ],
  [`${CHOICE}\n   - C. Other (type your own)`, [...READ, "C Other (type your own)"]],
  ["3. One?\n5. Two?\n**7.** Three?\n**Q9: Four?**", ["3 One?"], ["5 Two?"], ["7 Three?"], ["9 Four?"]],
  ["3.One?\n5 - Two?\n**Q7** Three?\n#8 Four?\n[9] Five?", ["3 One?"], ["5 Two?"], ["7 Three?"], ["8 Four?"], ["9 Five?"]],
  ["3️⃣ Which?\n- **A** x\n- B — y", ["3 Which?", "A x", "B y"]],
  [`${CHOICE}\n   2. When?`, READ, ["2 When?"]],
  ["1. 删除吗？A. 是 B. 否", ["1 删除吗？", "A 是", "B 否"]],
  ["1. Which?\n   - A. Why us?\n   - B. Why now?", ["1 Which?", "A Why us?", "B Why now?"]],
  ["### 2) One?\n## Question 4: Two?", ["2 One?"], ["4 Two?"]],
  ["１．削除しますか？\n　Ａ．はい\n　Ｂ．いいえ\n３．残す？", ["1 削除しますか？", "A はい", "B いいえ"], ["3 残す？"]],
  ["٢. هل أحذف؟\n   - أ. نعم\n   - ب. لا\n١٠. متى؟", ["2 هل أحذف؟", "أ نعم", "ب لا"], ["10 متى؟"]],
  ["२. कब?\n๓. ไหม?\n④ いつ？\n五、删除？\n6.保留？", ["2 कब?"], ["3 ไหม?"], ["4 いつ？"], ["5 删除？"], ["6 保留？"]],
  ["1. Удалить?\n   а) да\n   б) нет", ["1 Удалить?", "а да", "б нет"]],
  ["1. Anything else?\n2. When?", ["1 Anything else?"], ["2 When?"]],
  ["1. Anything else to delete first?", ["1 Anything else to delete first?"]],
  ["1. Anything else?\n   - A. x\n   - B. y", ["1 Anything else?", "A x", "B y"]],
  [`${CHOICE}\n2. Is there anything else you'd like me to do?`, READ],
  [`${CHOICE}\n\nAnything else?`, READ],

  ["❓ 3. One?\n*5.* Two?\n7\\. Three?\n十一、四？", ["3 ❓ One?"], ["5 Two?"], ["7 Three?"], ["11 四？"]],
  ["Pregunta 3: ¿Borrar?\n问题5：保留吗？\nIs 9 enough?", ["3 Pregunta 3: ¿Borrar?"], ["5 问题5：保留吗？"], ["6 Is 9 enough?"]],

  // A group's title stays with its own question.
  ...["**@**", "About @:"].map((title) => {
    const [live, test] = ["live", "test"].map((name) => title.replace("@", name));
    return [`${live}\n${CHOICE}\n\n${test}\n2. Name it.`, [`1 ${live}\n\nWhich?`, "A x", "B y"], [`2 ${test}\n\nName it.`]];
  }),

  // Sub-questions shift nothing.
  ["1. Two things:\n   1. Now?\n   2. Here?\n2. When?", ["1 Two things:\n1. Now?\n2. Here?"], ["2 When?"]],
  ["1. Two:\n   a. Now?\n   b. Here?\n2. When?", ["1 Two:\na. Now?\nb. Here?"], ["2 When?"]],
  ["1. Go?\n1a. Now?\n1.2 Here?\n2. When?", ["1 Go?\n1a. Now?\n1.2 Here?"], ["2 When?"]],
  [`${CHOICE}\n\nIf so, now?\n- A. p\n- B. q\n\n2. When?`, ["1 Which?\n\nIf so, now?\n- A. p\n- B. q", "A x", "B y"], ["2 When?"]],
  [`${CHOICE}\n   If so, now?\n   - A. p\n2. When?`, ["1 Which?\n- A. x\n- B. y\nIf so, now?\n- A. p"], ["2 When?"]],

  // Text beside a question stays with it.
  ...["\n", "\n\n", "\n   ", "\n\n---\n\n"].flatMap((gap) =>
    ["The backups go too.", "I'll start once you answer.", "备份也会删除。"].flatMap((more) => [
      [CHOICE + gap + more, [`1 Which?\n\n${more}`, "A x", "B y"]],
      [`${CHOICE}${gap}${more}\n2. When?`, [`1 Which?\n\n${more}`, "A x", "B y"], ["2 When?"]],
    ])
  ),
  [`${CHOICE}\n\nOnly if x:\n2. When?`, READ, ["2 Only if x:\n\nWhen?"]],
  [`${CHOICE}\n\nDone:\n1. backup\n2. logs`, ["1 Which?\n\nDone:\n1. backup\n2. logs", "A x", "B y"]],
  ["1. Which?\n\nIt sets the cost.\n\nA. x\n   z\nB. y", ["1 Which?\n\nIt sets the cost.", "A x\nz", "B y"]],

  // Options keep their labels, and all that is under them.
  ["Push? A. Yes (recommended) B. No", ["1 Push?", "A Yes !", "B No"]],
  ["1. Push?\n   (a) Yes, (b) No", ["1 Push?", "A Yes", "B No"]],
  ["**1. Which?**\n\n**A.** x **(Recommended)**\n**B. y**", ["1 Which?", "A x !", "B y"]],
  ["### Which?\n\n    a) x\n    b) y", READ],
  ["1. Which?\n- Option A: x\n- Option C: y", ["1 Which?", "A x", "C y"]],
  ["1. Which?\n   - A. x (not recommended)", ["1 Which?", "A x (not recommended)"]],
  ["1. Which?\n   - A. 2**3 or 3**2\n   - B. __init__", ["1 Which?", "A 2**3 or 3**2", "B __init__"]],
  ...["1. Which?\n   1. x\n   2. y", "**Which?**\n\n1. x\n2. y", "1. Which?\n1. x\n2. y"]
    .map((written) => [`${written}\n2. When?`, ["1 Which?", "1 x", "2 y"], ["2 When?"]]),
  ["1. Which?\n   - **A (recommended):** x\n   - ⭐ B. y\n   - *C.* z", ["1 Which?", "A x !", "B ⭐ y", "C z"]],
  ["1. Which?\n   - (Recommended) A. x\n   - B. y", ["1 Which?", "A x !", "B y"]],
  ["1. Which?\n   i. x\n   ii. y\n   iv. z\n   v. w", ["1 Which?", "I x", "II y", "IV z", "V w"]],
  ["1. Which?\n   - A. x (recommended, but only with a backup)", ["1 Which?", "A x (recommended, but only with a backup) !"]],
  ["1. Which?\n   - A. The (recommended) setting", ["1 Which?", "A The (recommended) setting"]],
  ["1. Go on? I would:\n   1. x\n   2. y", ["1 Go on? I would:\n1. x\n2. y"]],
  ["1. Run these steps?\n   1. x\n   2. y", ["1 Run these steps?\n1. x\n2. y"]],
  ["1. Which?\n   - x (recommended)\n   - y", ["1 Which?", "A x !", "B y"]],
  ["1. Which?\n   - x\n   - y", ["1 Which?\n- x\n- y"]],
  ["Go?\nA. Yes\nB. No, because:\n- cost\n- time", ["1 Go?", "A Yes", "B No, because:\n- cost\n- time"]],
  ["1. Go?\n   - A. Yes:\n     a. now\n     b. later\n   - B. No", ["1 Go?", "A Yes:\na. now\nb. later", "B No"]],
  ["Go?\nA. x\nIt is slow.\nB. y\nIt is dear.", ["1 Go?", "A x\nIt is slow.", "B y\nIt is dear."]],
  ["1. Run it?\n   ```\n   a. b\n   ```\n   - A. x", ["1 Run it?\n```\na. b\n```", "A x"]],
  ...[["   - ", "     "], ["", ""], ["   ", "      "]].map(([lead, pad]) => {
    const block = (code) => `${FENCE}\n${code}\n\n  2. why?\n${FENCE}`;
    const option = (key) => `${lead}${key}. Run this:\n${block(key).replace(/^(?=.)/gm, pad)}`;
    return [`1. Which?\n${option("A")}\n${option("B")}`, ["1 Which?", `A Run this:\n${block("A")}`, `B Run this:\n${block("B")}`]];
  }),
];

for (const [questions, ...expected] of CASES) {
  Deno.test(`questions: ${JSON.stringify(questions)}`, () => {
    const { card, reply } = resultOf({ questions });
    assert.deepEqual([card.questions.map(flat), reply], [expected, REPLY]);
  });
}

Deno.test("a statement is a question when the action calls for an answer", () => {
  const { card } = resultOf({ action: "Answer questions", questions: "Necesito la clave." });
  assert.deepEqual(card.questions.map(flat), [["1 Necesito la clave."]]);
});

Deno.test("what stands under the options is drawn under them", () => {
  for (const number of [2, 5]) {
    const questions =
      `1. Which?\n   - A. Keep\n   - B. Delete\nThe backups go too.\n${number}. When?`;
    const { card } = resultOf({ questions });
    const layout = { screen: { width: 80 }, indent: "", draw: (text) => text };
    const drawings = [
      formatQuestions(card.questions),
      questionsText(card.questions, layout).join("\n"),
    ];
    for (const drawn of drawings) {
      assert.match(drawn, /Which\?\n.*Keep\n.*Delete\s+The backups go too\.\s+.*When\?$/);
    }
  }
});

Deno.test("a dropped closer shows in the touches", () => {
  assert.deepEqual(resultOf({ questions: `${CHOICE}\n2. Anything else?` }).touches, ["closer"]);
});

Deno.test("two questions with one number keep it, and are asked for again", () => {
  const { card, repair } = resultOf({ questions: `${CHOICE}\n${CHOICE}` });
  assert.deepEqual([card.questions.map(flat), repair], [[READ, READ], "missing-questions"]);
});

Deno.test("options that stand in Response are asked for as a question", () => {
  assert.equal(
    resultOf({ response: `- a\n\n**Preguntas:**\n${CHOICE}` }).repair,
    "missing-questions",
  );
});
