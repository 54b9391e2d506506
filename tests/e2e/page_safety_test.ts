import assert from "node:assert/strict";
import { buildProgram } from "../../src/install/build.ts";
import { outputFile } from "../../src/store/layout.ts";
import { addSession, bash, carded } from "../viewer/seed.ts";
import { assertAccessible, assertFits, button, pageTest, startView } from "./page/browser.ts";
import { addHostile, addMorning, addShop } from "./page/scenes.ts";

const PHONE = { width: 340, height: 700 };

for (
  const [name, viewport] of Object.entries({ desk: { width: 1280, height: 900 }, phone: PHONE })
) {
  pageTest(
    `hostile text stays text on a ${name}`,
    { seed: addHostile, viewport },
    async ({ page }) => {
      await page.locator(".entry").waitFor();
      await assertFits(page);
      await page.locator(".entry").click();
      await page.locator(".options button").first().click();
      await assertFits(page);
      await button(page, "Original").click();
      await page.getByText("Used 1 tool").click();
      await button(page, "Show full command").click();
      await assertFits(page);
      const pane = page.locator(".pane");
      assert.match(await pane.textContent(), /<script>alert\(1\)<\/script>/);
      assert.doesNotMatch(await page.locator("body").textContent(), /(?!\n)[\p{Cc}\u202e]/u);
      assert.equal(await pane.locator("script, img, iframe, [onerror], a[href^=java]").count(), 0);
      const arabic = pane.locator(".prose p", { hasText: "مرحبا" });
      assert.equal(await arabic.evaluate((node) => getComputedStyle(node).direction), "rtl");
    },
  );
}

for (const colorScheme of ["light", "dark"]) {
  pageTest(`axe finds nothing in ${colorScheme}`, { colorScheme }, async ({ page, home }) => {
    await page.getByText("No sessions yet").waitFor();
    await assertAccessible(page);
    await addMorning(home);
    await page.getByRole("link", { name: /invoices/ }).click();
    await assertAccessible(page);
    await page.getByRole("link", { name: /web-shop/ }).click();
    await button(page, "B No").click();
    await assertAccessible(page);
    await button(page, "Original").first().click();
    await page.getByText("Used 2 tools").click();
    await button(page, "Copy table").click();
    await assertAccessible(page);
    await button(page, "Log").first().click();
    await page.getByText("This reply").waitFor();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.setViewportSize(PHONE);
    await assertAccessible(page);
    await page.getByRole("link", { name: "All sessions" }).click();
    await page.getByRole("link", { name: /web-shop/ }).waitFor();
    await assertAccessible(page);
  });
}

function addPipeline(home) {
  home.write("project/.plain-speak.json", { devPipeline: true });
  const blocked = carded("## 🔨 🔴 Build Blocked\nNo key.", { tldr: "Stuck" });
  const steps = ["## 🔍 🟢 Plan Ready\nThree steps.", bash("ls"), "# Notes", bash("make"), blocked];
  return addSession(home, { session: "s", cwd: home.project, turns: [{ prompt: "Go", steps }] });
}

pageTest(
  "gate reports open on the original, with steppers",
  { seed: addPipeline },
  async ({ page }) => {
    await page.getByText("Used 2 tools").waitFor();
    const current = await page.locator("[aria-current=step]").allTextContents();
    assert.deepEqual(current, ["Plan done", "Build blocked"]);
    assert.equal(await page.locator(".stepper li").count(), 12);
    await assertAccessible(page);
  },
);

pageTest("a torn record is reported beside the rest", { seed: addShop }, async ({ page, home }) => {
  const file = outputFile(home.state, { host: "claude-code", session: "4f9c2e1a" });
  Deno.writeTextFileSync(file, '{"v":1,"id":"cut', { append: true });
  await page.locator(".pane").getByText("Skipped 1 damaged record").waitFor();
  await page.locator(".pane").getByText("Fixed the surprise logouts").waitFor();
});

pageTest(
  "a browser is refused without the token or by another name",
  { seed: addShop },
  async ({ page, view }) => {
    const other = await page.context().browser().newPage();
    assert.equal((await other.goto(new URL(view.url).origin)).status(), 403);
    // Chromium takes any name under .localhost for loopback, without a look-up.
    assert.equal(
      (await other.goto(view.url.replace("127.0.0.1", "other.localhost"))).status(),
      403,
    );
  },
);

async function startBuilt(home) {
  await buildProgram(`${home.dir}/program`);
  const program = ["--no-config", "--no-npm", `${home.dir}/program/cli/main.js`];
  return await startView(home, { program, env: { DENO_DIR: `${home.dir}/empty-cache` } });
}

pageTest(
  "the built program serves the page with no cache",
  { seed: addShop, start: startBuilt },
  async ({ page }) => {
    await page.getByText("Used 2 tools").waitFor();
    assert.equal(
      await page.locator(".panes").evaluate((node) => getComputedStyle(node).display),
      "flex",
    );
  },
);
