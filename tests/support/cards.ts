// Cards in many shapes and scripts. Each line holds a word of its own, so a drawing can be searched.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { REPLY } from "../card/support.ts";

const SCRIPTS = [
  { zero: 0x30, keys: "ABC", dot: ". ", ask: "?", words: "Keep the export" },
  { zero: 0x30, keys: "123", dot: ") ", ask: "?", words: "Should I add a reminder in two weeks" },
  { zero: 0x30, keys: "абв", dot: ") ", ask: "?", words: "Удалить счета" },
  { zero: 0xff10, keys: "ＡＢＣ", dot: "．", ask: "？", words: "削除しますか" },
  { zero: 0x660, keys: "أبج", dot: ". ", ask: "؟", words: "هل أحذف الحسابات" },
  { zero: 0x966, keys: "कखग", dot: ". ", ask: "?", words: "खाते हटाएँ" },
];
const FORMULA = "2**3 or 3**2";
const TITLES = [
  (title) => `## ${title}\n`,
  (title) => `### ${title}:\n\n`,
  (title) => `**${title}:**\n`,
  (title) => `**${title}:** `,
];
const STEMS = [
  (number, text) => number + text,
  (number, text) => `**${number}${text}**`,
  (number, text) => `**${number.trim()}** ${text}`,
];
const pick = (...values) => fc.constantFrom(...values);

const questionShape = fc.record({
  step: pick(1, 1, 1, 2, 7),
  stem: pick(...STEMS),
  options: pick(0, 2, 2, 3),
  lead: pick("   - ", "   ", "\t- "),
  words: pick("Run this:", "Other (type your own)", FORMULA),
  under: pick("", "", "code", "list", "line"),
  after: pick("", "", "\n@ goes too.", "\n\nI'll start once you answer @.", "\n\n---\n\n@"),
  sub: pick(false, false, false, true),
  gap: pick("\n", "\n\n"),
});

function writeQuestion(shape, { number, script, word }) {
  const digits = [...String(number)].map((d) => String.fromCharCode(script.zero + Number(d)));
  const say = (text, key) => text.replaceAll("@", () => word(number, key));
  const lines = [shape.stem(digits.join("") + script.dot, say(`${script.words} @${script.ask}`))];
  if (shape.sub && !shape.options) lines.push(say("   1. And @?\n   2. Or @?"));
  for (const key of script.keys.slice(0, shape.options)) {
    const pad = shape.lead.replace("-", " ") + (shape.lead.includes("-") ? "" : "   ");
    const under = { "": "", code: "```\n@ --all\n```", list: "- @\n- @", line: "It costs @." };
    const text = `@ ${shape.words}\n${under[shape.under].replace(/^(?=.)/gm, pad)}`.trim();
    lines.push(shape.lead + key + script.dot + say(text, key.normalize("NFKC")));
  }
  return lines.join("\n") + say(shape.after) + shape.gap;
}

/** `{ text, words }`, where `words` maps each word to its question's number and its option's key. */
export const writtenCards = fc.record({
  script: pick(...SCRIPTS),
  title: pick(...TITLES),
  actionTitle: pick("Recommended Action", "Recommended Action", "Recommended Actions", "Próximo"),
  action: pick("Answer questions", "Archive — but @", "None. @", "Try @", "Wait (@), then Archive"),
  response: pick("- @", "- @\n  - @", "- @\n\n---\n\n@", "- @\n\n## Also @\n@", "\n```\n@\n```"),
  leadIn: pick("", "", "Before I do @:\n"),
  questions: fc.array(questionShape, { maxLength: 4 }),
  eol: pick("\n", "\r\n"),
}).map(({ script, title, actionTitle, action, response, leadIn, questions, eol }) => {
  const words = new Map();
  const word = (number, key) => {
    words.set(`W${words.size}z`, { number, key });
    return `W${words.size - 1}z`;
  };
  const say = (text) => text.replaceAll("@", () => word());
  const sections = { Latest: "@", TLDR: "@ is done", [actionTitle]: action, Response: response };
  const parts = Object.entries(sections).map(([name, text]) => title(name) + say(text));
  let number = 0;
  const opening = questions.length ? title("Questions") + say(leadIn) : "";
  const asked = questions.map((shape) =>
    writeQuestion(shape, { number: number += shape.step, script, word })
  );
  const text = `${REPLY}\n\n[[PLAIN_SPEAK]]\n${parts.join("\n")}\n\n${opening}${asked.join("")}`;
  return { text: text.replaceAll("\n", eol), words };
});

/**
 * Checks a drawing of a card. `questions` is what a reader sees of each: its number, all of its
 * text, and the text of each option, from its key on.
 */
export function assertDrawn({ text, words }, { all, questions }) {
  const context = `\n${text}\n=== drawn as ===\n${all}`;
  for (const [word, { number, key }] of words) {
    assert.ok(all.includes(word), `${word} is not drawn${context}`);
    if (number === undefined) continue;
    const question = questions.find(({ text }) => text.includes(word));
    assert.equal(question?.number, number, `${word} is not under ${number}${context}`);
    const option = question.options.find((text) => text.includes(word));
    assert.equal(option?.trim()[0], key, `${word} is not under option ${key}${context}`);
  }
  assert.equal(all.split(FORMULA).length, text.split(FORMULA).length, context);
}
