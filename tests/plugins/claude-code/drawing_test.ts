import assert from "node:assert/strict";
import { DEFAULTS } from "../../../src/config/defaults.ts";
import { parseSettings } from "../../../src/config/parse.ts";
import { MAX_FILE_BYTES } from "../../../src/config/resolve.ts";
import { drawBatch } from "../../../src/display/screen.ts";
import { flipAll } from "../../../src/plugins/claude-code/rows.ts";
import { MAX_REDRAWN } from "../../../src/plugins/claude-code/stream.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../../support/replies.ts";
import { fakeEngine, SETTINGS } from "./engine.ts";

const linesOf = (text) => text.split(/(?<=\n)/);
const byHook = (text, display = "both") =>
  drawBatch({ before: "", delta: text, final: true, display }, () => DEFAULTS);

async function stream(engine, deltas, optionsAt = () => ({})) {
  const send = engine.message();
  const final = (at) => at === deltas.length - 1;
  const shown = deltas.map((delta, at) => send(delta, { final: final(at), ...optionsAt(at) }));
  return (await Promise.all(shown)).join("");
}

Deno.test("the module draws what the hook draws, though batches finish in reverse", async () => {
  const engine = await fakeEngine();
  const text = `\`\`\`\n${CARD}\n\`\`\`\n\n${WITH_CARD}`;
  const deltas = linesOf(text);
  const gates = deltas.map(() => Promise.withResolvers());
  gates.at(-1).resolve();
  const next = (at) => async () => {
    await gates[at].promise;
    assert.equal(engine.variables.get("PLAIN_SPEAK_DRAWING"), "s1");
    gates[at - 1]?.resolve();
    return {};
  };
  const shown = await stream(engine, deltas, (at) => ({ next: next(at) }));
  assert.equal(shown, await byHook(text));
  assert.equal(await engine.row(shown), shown);
  assert.equal(await engine.row(text), shown);
  assert.equal(engine.variables.get("PLAIN_SPEAK_DRAWING"), undefined);
});

Deno.test("a card that the hook has drawn is not drawn again", async () => {
  for (const display of ["both", "card"]) {
    const engine = await fakeEngine({ display });
    await stream(engine, ["Hello"]);
    const drawn = await byHook(WITH_CARD, display);
    assert.equal(await engine.row(drawn), drawn);
  }
});

Deno.test("off in mid-stream loses nothing, and the next message is as written", async () => {
  const engine = await fakeEngine({ display: "card" });
  const send = engine.message();
  assert.equal(await send(`${PLAIN}\n\n`), "");
  engine.configure({ enabled: false });
  const shown = await send(CARD, { final: true });
  assert.ok(shown.includes(TLDR));
  assert.equal(await stream(engine, linesOf(`Next.\n\n${CARD}`)), `Next.\n\n${CARD}`);
  assert.equal(await engine.row(shown), WITH_CARD);
});

Deno.test("settings that are not plain are parsed by the launcher, once it answers", async () => {
  const engine = await fakeEngine();
  engine.configure({ display: "card", skipPhrases: ["nightly"] });
  engine.$.process = { run: () => Promise.reject(new Error("ENOENT")) };
  assert.equal(await stream(engine, linesOf(WITH_CARD)), WITH_CARD);
  let runs = 0;
  engine.$.process.run = (_command, { stdin }) => {
    runs++;
    return Promise.resolve({ stdout: JSON.stringify(parseSettings(JSON.parse(stdin).text)) });
  };
  for (const _message of [1, 2]) {
    const shown = await stream(engine, linesOf(WITH_CARD));
    assert.ok(shown.includes(TLDR) && !shown.includes(PLAIN));
  }
  assert.equal(runs, 1);
});

Deno.test("a settings file that is too large for the hooks stops the module too", async () => {
  const engine = await fakeEngine();
  engine.files.set(SETTINGS, `{}${" ".repeat(MAX_FILE_BYTES)}`);
  assert.equal(await stream(engine, linesOf(WITH_CARD)), WITH_CARD);
});

Deno.test("Esc or an error gives back what was held, and mends no half card", async () => {
  for (const reason of ["aborted", "error"]) {
    const engine = await fakeEngine({ display: "card" });
    await engine.message()(`${WITH_CARD}\n`);
    const answer = reason === "error" ? "API Error" : `${WITH_CARD}\n## Quest`;
    await engine.raise("turn.complete", { reason, answer });
    const written = reason === "error" ? `${WITH_CARD}\n` : answer;
    assert.equal(await engine.row(""), written.replace("[[PLAIN_SPEAK]]\n", ""));
  }
});

Deno.test("a failure beneath the module, or in its drawing, hides nothing", async () => {
  const engine = await fakeEngine({ display: "card" });
  const next = () => Promise.reject(new Error("gone"));
  assert.equal(await stream(engine, ["One.\n", "Two."], () => ({ next })), "One.\nTwo.");

  const send = engine.message();
  await send(`${PLAIN}\n\n`);
  const { normalize, matchAll, split } = String.prototype;
  try {
    // As if a new runtime had lost what the card rules need.
    Object.assign(String.prototype, { normalize: null, matchAll: null, split: null });
    assert.equal(await engine.row(await send(CARD, { final: true })), WITH_CARD);
  } finally {
    Object.assign(String.prototype, { normalize, matchAll, split });
  }
});

Deno.test("where the hook cannot be told to stand aside, it alone draws", async () => {
  const engine = await fakeEngine();
  engine.$.env.set = () => Promise.resolve({ deny: "launch-only" });
  const displayContent = await byHook(WITH_CARD);
  const next = () => Promise.resolve({ displayContent });
  assert.equal(
    await engine.row(await stream(engine, [WITH_CARD], () => ({ next }))),
    displayContent,
  );
});

Deno.test("a reply too long to redraw is not held back behind its card", async () => {
  const engine = await fakeEngine({ display: "card" });
  const part = "Word. ".repeat(MAX_REDRAWN / 10) + "\n\n";
  const shown = await stream(engine, [part, part, part, ...linesOf(WITH_CARD)]);
  assert.equal(shown, await byHook(part.repeat(3) + WITH_CARD));
  assert.equal(await engine.row(shown), shown);
});

Deno.test("a repair's card is the same after a resume as when it streamed", async () => {
  const engine = await fakeEngine({ display: "card" });
  await engine.raise("classic.SessionStart", { source: "startup" });
  const said = (role, text) => ({ role, text, toolUses: [] });
  const correction = `I was wrong: the checks fail.\n\n${CARD}`;
  const first = [said("user", "Fix it"), said("assistant", PLAIN)];
  async function rowAfter(...rows) {
    engine.$.session.messages = () => Promise.resolve([...rows, said("assistant", correction)]);
    await engine.raise("session.end", {});
    return await engine.row(correction);
  }
  assert.match(await rowAfter(...first), /I was wrong/);
  assert.doesNotMatch(await rowAfter(...first, said("user", "Sure?")), /I was wrong/);
});

Deno.test("a reply behind its card can be reached, even if it looks drawn already", async () => {
  const engine = await fakeEngine({ display: "card" });
  const quoting = `${WITH_CARD}\n\n\`\`\`\n${"─".repeat(40)}\n**TLDR:** quoted\n\`\`\``;
  for (const text of [WITH_CARD, quoting]) {
    const shown = await stream(engine, linesOf(text));
    assert.ok(!shown.includes(PLAIN));
    flipAll(engine.$, engine.state.screen);
    assert.ok((await engine.row(shown)).includes(PLAIN));
    flipAll(engine.$, engine.state.screen);
  }
});
