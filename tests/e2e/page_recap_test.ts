import assert from "node:assert/strict";
import { addSession, carded } from "../viewer/seed.ts";
import { assertAccessible, assertFits, button, pageTest } from "./page/browser.ts";
import { addMorning } from "./page/scenes.ts";

async function seed(home) {
  await addMorning(home);
  const turns = Array.from({ length: 20 }, (_, at) => ({
    prompt: `Ask ${at}`,
    steps: [
      carded(at === 2 ? "The Übersicht (.*) was wrong." : "Done.", { tldr: `Step ${at} is done` }),
    ],
    minutes: 5 * 24 * 60 - at,
  }));
  await addSession(home, { session: "old", turns });
}

pageTest("the recap is searched, and a line opens its turn", { seed }, async ({ page }) => {
  await page.getByRole("link", { name: "Recap and search" }).click();
  const recap = page.locator(".recap");
  await recap.getByText("5 cards.").waitFor();
  assert.match(
    await recap.locator(".sheet", { hasText: "web-shop" }).innerText(),
    /Reproduced the logouts[^]*Fixed the surprise[^]*Still open: Answer questions\s+1\. Publish/,
  );
  await assertAccessible(page);
  await page.getByLabel("Period").selectOption("Last 7 days");
  await recap.getByText("25 cards.").waitFor();

  await page.getByRole("searchbox").pressSequentially("üBERSICHT (.*) wrong");
  await recap.getByText("1 result.").waitFor();
  await recap.getByRole("link", { name: /Step 2 is done.*Übersicht/ }).click();
  const turn = page.locator(".turn", { hasText: "Step 2 is done" });
  await button(turn, "Original").waitFor();
  assert.ok(await turn.evaluate((turn) => turn.contains(document.activeElement)));
  const { y, height } = await turn.boundingBox();
  assert.ok(y >= 0 && y + height <= 900);

  await page.goBack();
  await recap.getByText("1 result.").waitFor();
  await page.setViewportSize({ width: 390, height: 800 });
  await assertFits(page);
});
