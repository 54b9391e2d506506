import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { ROOT, tempHome } from "../../support/home.ts";
import { TIMEOUT_MS, waitUntil } from "../harness/wait.ts";

const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const FROM_SOURCE = ["--config", `${ROOT}/deno.json`, `${ROOT}/src/cli/main.ts`];

export function launchChromium() {
  const executablePath = Deno.env.get("PATH").split(delimiter)
    .flatMap((dir) => [join(dir, "chromium"), join(dir, "chromium-browser")]).find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH; install it");
  return chromium.launch({ executablePath, args: QUIET_FLAGS });
}

/** Runs `view` and gives the address that it prints. */
export async function startView(home, { program = FROM_SOURCE, env = {} } = {}) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "-A", ...program, "view", "--no-open"],
    env: { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "", ...env },
    cwd: home.project,
    clearEnv: true,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const errors = new Response(child.stderr).text();
  const { value } = await child.stdout.getReader().read();
  if (!value) assert.fail(await errors);
  let running = true;
  const stop = async () => {
    if (running) child.kill();
    running = false;
    await child.status;
  };
  return { url: new TextDecoder().decode(value).trim(), stop, [Symbol.asyncDispose]: stop };
}

/**
 * A test with a home, the `view` command and a page on it. It also fails on any error in the
 * page, any dialog from a script, and any request that goes elsewhere.
 */
export function pageTest(name, { seed, start = startView, ...contextOptions }, run) {
  Deno.test({ name, sanitizeOps: false, sanitizeResources: false }, async () => {
    using home = tempHome();
    await seed?.(home);
    await using view = await start(home);
    await using browser = await launchChromium();
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...contextOptions,
    });
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(view.url) || faults.push(sent.url()));
    await page.goto(view.url);
    await run({ page, home, view });
    assert.deepEqual(faults, []);
  });
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const focused = (page) => page.evaluate(() => document.activeElement.textContent);

/** What is on the clipboard, by type. */
export function clipboard(page) {
  return page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (type) => [type, await (await item.getType(type)).text()];
    return Object.fromEntries(await Promise.all(item.types.map(read)));
  });
}

/** Does something that copies, and gives what it left on the clipboard. */
export async function copied(page, action) {
  await page.evaluate(() => navigator.clipboard.writeText("before"));
  await action();
  return await waitUntil(async () => {
    const content = await clipboard(page).catch(() => null);
    return content?.["text/plain"] !== "before" && content;
  }, { what: "something to be copied" });
}

/** Picks an item of the first copy menu of a name, and gives what it left on the clipboard. */
export function copyWith(page, menu, name) {
  return copied(page, async () => {
    await button(page, menu).first().click();
    await page.getByRole("menuitem", { name }).click();
  });
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`), []);
}

/** Nothing scrolls sideways but a table or code, within its own frame. */
export async function assertFits(page) {
  const wide = await page.evaluate(() =>
    [...document.querySelectorAll("html, .pane, .groups, .sheet, .entry")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) =>
        box.className || box.tagName
      )
  );
  assert.deepEqual(wide, []);
}
