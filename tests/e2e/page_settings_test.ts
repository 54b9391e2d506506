import assert from "node:assert/strict";
import { WITH_CARD } from "../support/replies.ts";
import { addReply, setActivity } from "../viewer/seed.ts";
import { waitUntil } from "./harness/wait.ts";
import { assertAccessible, button, pageTest, startView } from "./page/browser.ts";

const FILE = ".config/plain-speak/config.json";
const MINE = `{
  // mine
  "alerts": { "ntfy": "https://ntfy.example/secret-topic", "afterSeconds": 45 }
}`;

async function seed(home) {
  home.write(FILE, MINE);
  home.write("shop/.plain-speak.json", { output: "card" });
  const session = { session: "shop", cwd: `${home.dir}/shop` };
  await addReply(home, { ...session, text: WITH_CARD });
  await setActivity(home, { ...session, state: "idle" });
}

pageTest("the Settings panel changes the user's file", { seed }, async ({ page, home, view }) => {
  const saved = (text) => waitUntil(() => home.read(FILE).includes(text), { what: text });
  await page.locator(".sidebar a[href$='/shop']").click();
  await page.getByRole("switch", { name: "System messages" }).click();
  await page.getByRole("switch", { name: "Emojis" }).click();
  await button(page, "Settings").click();
  const panel = page.getByRole("dialog");
  await panel.getByText(/“Only cards” in .*shop: that project’s own file overrides/).waitFor();
  await panel.getByText("Alerts go to your phone through ntfy.example.").waitFor();
  assert.doesNotMatch(await page.content(), /secret-topic/);
  await assertAccessible(page);
  await page.setViewportSize({ width: 390, height: 900 });
  assert.ok(await panel.isVisible());

  const wait = panel.getByLabel("Alert me once an agent has waited");
  assert.equal(await wait.inputValue(), "45");
  await wait.selectOption("1 minute");
  await panel.getByRole("switch", { name: "Use Plain Speak" }).click();
  await saved('"enabled": false');
  assert.ok(home.read(FILE).startsWith(MINE.replace("45", "60").slice(0, -2)));

  const post = (key, value, headers = { origin: new URL(view.url).origin }, url = view.url) =>
    fetch(`${url}set-setting`, { method: "POST", headers, body: JSON.stringify({ key, value }) })
      .then(async (response) => (await response.text(), response.status));
  const before = home.read(FILE);
  for (const key of ["alerts.ntfy", "alerts", "alerts.phoneAnswers", "rewrite.baseUrl"]) {
    assert.equal(await post(key, "https://elsewhere.example/topic"), 400);
  }
  assert.equal(await post("approvals", true), 400);
  assert.equal(await post("enabled", true, {}), 403);
  assert.equal(await post("enabled", true, { origin: "https://elsewhere.example" }), 403);
  assert.equal(await post("enabled", true, undefined, `${new URL(view.url).origin}/wrong/`), 403);
  assert.equal(home.read(FILE), before);

  home.write(FILE, "{ broken");
  await panel.getByRole("switch", { name: "Ask for a missing card" }).click();
  await panel.getByRole("alert").getByText(/Did not change/).waitFor();
  assert.equal(home.read(FILE), "{ broken");

  home.write(FILE, before);
  await view.stop();
  await using again = await startView(home);
  const later = await page.context().browser().newPage();
  await later.goto(again.url);
  assert.ok(await later.getByRole("switch", { name: "System messages" }).isChecked());
  assert.ok(!await later.getByRole("switch", { name: "Emojis" }).isChecked());
});
