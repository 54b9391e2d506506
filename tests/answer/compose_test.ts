import assert from "node:assert/strict";
import { approvalOf, composeAnswer, unanswered } from "../../src/answer/compose.ts";
import { parseAnswer } from "../../src/answer/parse.ts";
import { MisfitError } from "../../src/answer/response.ts";

const question = (number, text, options = {}) => ({
  number,
  text,
  options: Object.entries(options).map(([key, text]) => ({ key, text, recommended: false })),
});
const CARD = [
  question(1, "Which database?", { A: "Postgres", B: "SQLite" }),
  question(2, "Which extras?", { A: "Docs", B: "Tests", C: "Run this:\n\n```\nmake\n```" }),
  question(4, "Which key?"),
];
const NUMBERED = [question(1, "How many?", { 1: "Ten", 2: "Twenty" })];
const ARABIC = [question(3, "أي لون؟", { "أ": "أحمر", "ب": "أزرق" })];

const words = (questions, ...args) => composeAnswer(questions, parseAnswer(questions, args));

Deno.test("an answer spells out each question and what was chosen, in the card's order", () => {
  assert.equal(
    words(CARD, "4: use the staging key", "2C", "1b", "2A", "And be quick"),
    "Question 1: Which database?\nAnswer (option B): SQLite\n\n" +
      "Question 2: Which extras?\nAnswer (option A): Docs\n" +
      "Answer (option C): Run this:\n\n```\nmake\n```\n\n" +
      "Question 4: Which key?\nAnswer: use the staging key\n\nAnd be quick",
  );
});

Deno.test("the ways to type the same picks give the same words", () => {
  const expected = words(CARD, "1B", "2A", "2C");
  const compact = ["1B, 2A, 2C", "1B 2AC", "1b,2a,c", "1.B 2A+C", "１Ｂ、２ａｃ", "١B، ۲AC"];
  const spaced = ["1 B 2 A C", "1. b, 2) a, c", "2A C 1B.", "１　Ｂ ２ ａ、ｃ"];
  for (const typed of [...compact, ...spaced]) {
    assert.equal(words(CARD, typed), expected, typed);
    assert.equal(words(CARD, ...typed.split(" ")), expected, typed);
  }
});

Deno.test("a number and a colon need no quotes, and a label after them is a pick", () => {
  const expected = words(CARD, "1B", "2: yes please", "4: x");
  assert.equal(words(CARD, ..."1: b 2: yes please 4: x".split(" ")), expected);
  assert.equal(words(CARD, "1: B", "2:", "yes please", "4: x"), expected);
  assert.equal(words(CARD, "1", "B", "2: yes please", "4: x"), expected);
  assert.equal(words(CARD, "1B, 2: yes please", "4: x"), expected);
  for (const typed of ["1:B, 2:A", "1: b 2: a"]) {
    assert.equal(words(CARD, typed), words(CARD, "1B", "2A"));
  }
  assert.throws(() => words(CARD, "4:", "staging", "1B"), /in quotes/);
  assert.throws(() => words(NUMBERED, "1.2", "seconds"), /or begin a sentence/);
});

Deno.test("options are picked by the agent's own labels", () => {
  for (const typed of ["1.2", "1:2", "1-2", "١.٢"]) {
    assert.equal(words(NUMBERED, typed), "Question 1: How many?\nAnswer (option 2): Twenty");
  }
  assert.equal(words(NUMBERED, "1: 2"), "Question 1: How many?\nAnswer: 2");
  for (const typed of ["3ب", "٣ب", "٣ ب", "ب"]) {
    assert.equal(words(ARABIC, typed), "Question 3: أي لون؟\nAnswer (option ب): أزرق");
  }
});

Deno.test("free text goes as typed, quoted or not", () => {
  const amounts = ["10 workers", "42", "1 a day", "3 天"];
  for (const text of ["try plan 1B later", "a smaller one", "yes", ...amounts]) {
    assert.equal(words(CARD.slice(0, 1), text), text);
    assert.equal(words(CARD.slice(0, 1), ...text.split(" ")), text);
  }
  assert.equal(words(CARD, "10:30 suits me"), "10:30 suits me");
  assert.equal(words(CARD, "one\r\ntwo \x1b[31m<b>"), "one\ntwo <b>");
  assert.equal(words(CARD, "/tmp is fine"), "Answer: /tmp is fine");
  assert.equal(words(CARD, " "), "");
});

Deno.test("what the card lacks, or what reads in two ways, is refused by name", () => {
  const twins = [CARD[0], CARD[0]];
  const cases = [
    [CARD, "1C", /no option C; it has A, B/],
    [CARD, "1 C", /no option C/],
    [CARD, "1: yes, 2: no", /quotes of its own: "2: /],
    [CARD, "B", /Name the question too/],
    [CARD.slice(0, 1), "C", /no option C/],
    [CARD, "2AZ", /no option AZ/],
    [CARD, "3A", /no question 3; it has 1, 2, 4/],
    [CARD, "3: words", /no question 3/],
    [CARD, "4A", /no option A; it has none/],
    [CARD, "4:", /in quotes/],
    [[], "1A", /no question 1; it has none/],
    [twins, "1A", /two questions numbered 1/],
    [NUMBERED, "12", /write 1\.2 or "1: 12"/],
    [NUMBERED, "2", /write 1\.2 or "1: 2"/],
  ];
  for (const [questions, typed, message] of cases) {
    assert.throws(() => parseAnswer(questions, [typed]), MisfitError, typed);
    assert.throws(() => parseAnswer(questions, [typed]), message, typed);
  }
});

Deno.test("the questions that a draft leaves open are known", () => {
  assert.deepEqual(unanswered(CARD, parseAnswer(CARD, ["2A", "Thanks a lot"])), [CARD[0], CARD[2]]);
});

Deno.test("only an action that the agent carries out can be approved", () => {
  assert.equal(
    approvalOf({ id: "push", label: "Push to remote", detail: "the fix only" }),
    "Go ahead with your recommended action: Push to remote — the fix only",
  );
  assert.equal(approvalOf({ id: "review-doc", label: "Review the doc", detail: "" }), null);
});
