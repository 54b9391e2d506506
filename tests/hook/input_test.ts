import assert from "node:assert/strict";
import { list, lock } from "../../src/base/files.ts";
import { sessionLock } from "../../src/store/layout.ts";
import { decisionSchema, outputSchema } from "../../src/store/schema.ts";
import { directive, STAND_DOWN } from "../../src/turn/wording.ts";
import { ATTENDED, claudeSession, HEADLESS } from "../support/claude.ts";
import { installedHome, recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, WITH_CARD } from "../support/replies.ts";

const row = (type, content, more) => `${JSON.stringify({ type, message: { content, ...more } })}\n`;
const said = (text, more) => row("assistant", [{ type: "text", text }], more);

Deno.test("empty and odd payloads change nothing, and the log quotes none of them", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  const odd = [
    "",
    "null",
    "[]",
    "{}",
    '{"secret words',
    '{"session_id":7,"hook_event_name":"Stop"}',
    new Uint8Array([0, 255]),
  ];
  for (const event of ["UserPromptSubmit", "MessageDisplay"]) {
    for (const stdin of odd) {
      assert.deepEqual(await home.sh(claude.command(event), { stdin, env: ATTENDED }), {
        code: 0,
        stdout: "",
        stderr: "",
      });
    }
  }
  assert.equal(
    await claude.stop({ not: "text" }, { background_tasks: 3, transcript_path: "/" }),
    null,
  );
  assert.doesNotMatch(JSON.stringify(home.records()), /secret/);
  assert.deepEqual(home.records().outputs, []);
});

Deno.test("a byte-order mark, CRLF and an open stdin give the same result as a clean call", async () => {
  using home = await installedHome();
  const claude = claudeSession(home, { session: "windows" });
  const child = home.spawn(claude.command("Stop"), { env: ATTENDED, stdout: "null" });
  const stdin = child.stdin.getWriter();
  const payload = claude.payload("Stop", {
    last_assistant_message: `\ufeff${WITH_CARD.replaceAll("\n", "\r\n")}`,
  });
  await stdin.write(new TextEncoder().encode(`\ufeff${payload}\r\n`));
  assert.equal((await child.status).code, 0);
  await stdin.close();
  await claudeSession(home).stop(WITH_CARD);
  const [one, other] = home.records().outputs.map(({ reply, card, rawCard }) => ({
    reply,
    card,
    rawCard,
  }));
  assert.equal(one.reply, PLAIN);
  assert.deepEqual(one, other);
});

Deno.test("the transcript completes a message of several blocks, unless it is stale", async () => {
  using home = await installedHome();
  const stop = async (session, rows, fields) => {
    const path = home.write(`${session}.jsonl`, rows.join(""));
    await claudeSession(home, { session }).stop(CARD, { transcript_path: path, ...fields });
    return home.records().outputs.filter((record) => record.session === session).map((
      { reply },
    ) => reply);
  };
  const asked = row("user", "Go");
  assert.deepEqual(await stop("blocks", [said("Old."), asked, said("One."), said(CARD)]), [
    "One.",
  ]);
  assert.deepEqual(await stop("stale", [asked, said("Last turn's answer.")]), [""]);
  await claudeSession(home, { session: "tool" }).stop(PLAIN);
  const ran = [row("user", [{ type: "tool_result" }]), said(CARD)];
  assert.deepEqual(await stop("tool", ran, { stop_hook_active: true }), [PLAIN, ""]);
});

Deno.test("focus view is never asked, since the card would hide the answer", async () => {
  for (
    const file of [["project/.claude/settings.json", { viewMode: "focus" }], [".claude.json", {
      briefTranscript: true,
    }]]
  ) {
    using home = await installedHome();
    home.write(...file);
    assert.equal(await claudeSession(home).stop(PLAIN), null);
    assert.equal(home.records().decisions[0].reason, "answer-would-be-hidden");
  }
});

Deno.test("a headless run is left alone, and nothing is kept of it", async () => {
  using home = await installedHome();
  const claude = claudeSession(home, { env: HEADLESS });
  const batch = { index: 0, final: true, delta: WITH_CARD };
  const printed = [
    await claude.start(),
    await claude.prompt(),
    await claude.display(batch),
    await claude.stop(PLAIN),
  ];
  assert.deepEqual(printed, [null, null, null, null]);
  assert.deepEqual(list(home.state).sort(), ["locks"]);
});

Deno.test("off holds through a compaction and reaches no other session", async () => {
  using home = await installedHome();
  const [one, other] = [claudeSession(home), claudeSession(home, { session: "s2" })];
  await one.start();
  assert.equal(await one.prompt("plain speak off"), STAND_DOWN);
  assert.deepEqual([await one.start("compact"), await one.prompt(), await one.stop(PLAIN)], [
    null,
    null,
    null,
  ]);
  assert.equal(await other.start(), directive());
});

Deno.test("records follow their schemas, and the log holds no text", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  const injected = [
    await claude.start(),
    await claude.prompt("receipts"),
    await claude.stop(PLAIN),
  ];
  await claude.stop(CARD);
  const { decisions: [decision], outputs: [output] } = home.records();
  decisionSchema.parse(decision);
  outputSchema.parse(output);
  assert.equal(output.id, decision.id);
  assert.equal(decision.injectedChars, injected.join("").length);
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(directive() + PLAIN));
  assert.equal(decision.promptHash, new Uint8Array(hash).toHex());
  assert.doesNotMatch(home.read(".local/state/plain-speak/decisions.jsonl"), /receipt/);
  assert.deepEqual(list(`${home.state}/scratch`), []);
});

Deno.test("another session's hook closes an orphaned repair and clears old scratch", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  await claude.stop(PLAIN);
  await claude.display({ index: 0, delta: "Cut short\n" });
  const then = new Date(Date.now() - 61 * 60_000);
  for (const name of list(`${home.state}/scratch`)) {
    const path = `${home.state}/scratch/${name}`;
    Deno.writeTextFileSync(
      path,
      Deno.readTextFileSync(path).replace(/"ts":"[^"]+"/g, `"ts":"${then.toISOString()}"`),
    );
    Deno.utimeSync(path, then, then);
  }
  await claudeSession(home, { session: "s2" }).start();
  const { decisions: [{ outcome, reason }], outputs: [{ reply, pending }] } = home.records();
  assert.deepEqual([outcome, reason, reply, pending], ["failed", "orphaned", PLAIN, false]);
  assert.deepEqual(list(`${home.state}/scratch`), []);
});

Deno.test("a reply continued after the token limit is whole, and one cut off is not asked", async () => {
  using home = await installedHome();
  const half = row("user", "Go") + said(PLAIN.slice(0, 100), { stop_reason: "max_tokens" });
  const stop = (session, rows, block) =>
    claudeSession(home, { session }).stop(block, {
      transcript_path: home.write(`${session}.jsonl`, rows),
    });
  const rest = WITH_CARD.slice(100);
  await stop("flushed", half + said(rest), rest);
  await stop("lagging", half, rest);
  assert.deepEqual(home.records().outputs.map(({ reply }) => reply), [PLAIN, PLAIN]);
  assert.equal(await stop("cut", half, PLAIN.slice(0, 100)), null);
  assert.equal(home.records().decisions.at(-1).reason, "token-limit");
});

Deno.test("a hook whose stdin stays open and silent ends by itself", async () => {
  using home = await installedHome();
  const child = home.spawn(claudeSession(home).command("UserPromptSubmit"));
  const [printed, { code }] = await Promise.all([new Response(child.stdout).text(), child.status]);
  await child.stdin.close();
  assert.deepEqual([printed, code], ["", 0]);
});

Deno.test("a hook that cannot get its lock gives up by itself, does not ask, and logs it", async () => {
  using home = await installedHome();
  using _held = await lock(sessionLock(home.state, { session: "s1" }));
  assert.equal(await claudeSession(home).stop(PLAIN), null);
  const logged = recordsIn(home.state).decisions.map(({ session, error }) => [session, error]);
  assert.deepEqual(logged, [["s1", "stop: TimeoutError"]]);
});
