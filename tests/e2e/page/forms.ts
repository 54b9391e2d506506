// Answers requests on the page as a user would. The end-to-end tests of each host share these.

import { TIMEOUT_MS } from "../harness/wait.ts";
import { button, launchChromium, startView } from "./browser.ts";

/** Starts `view` and opens it in Chromium. Use it with `await using`. */
export async function openPage(home) {
  const view = await startView(home);
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.goto(view.url);
  return { page, view, [Symbol.asyncDispose]: () => Promise.all([browser.close(), view.stop()]) };
}

/** Opens a session's pane. */
export const showSession = (page, { host, session }) =>
  page.evaluate((hash) => location.hash = hash, `${host}/${encodeURIComponent(session)}`);

/** The first panel of a kind (`question`, `plan`, `permission` or `stopped`) that has this text. */
export const requestPanel = (page, kind, hasText) =>
  page.locator(`.request[data-kind=${kind}]`, { hasText }).first();

/** Clicks a button that sends an answer, and returns the outcome, such as `"sent"`. */
export async function press(panel, label) {
  const [response] = await Promise.all([
    panel.page().waitForResponse(/\/answer$/),
    button(panel, label).click(),
  ]);
  return await response.json();
}

async function pressWithWords(panel, label, words) {
  if (words) await panel.getByRole("textbox").fill(words);
  return await press(panel, label);
}

/** `answers` has, for each question, an option's label, a list of labels, or `{ words }`. */
export async function answerQuestions(panel, answers) {
  for (const [position, answer] of answers.entries()) {
    const question = panel.locator(".questions > ol > li").nth(position);
    if (answer.words) await question.getByRole("textbox").fill(answer.words);
    else for (const name of [answer].flat()) await question.getByRole("button", { name }).click();
  }
  return await press(panel, "Send");
}

export const allow = (panel) => press(panel, "Allow once");
export const deny = (panel, words) => pressWithWords(panel, "Deny", words);
export const approve = (panel) => press(panel, "Approve");
export const sendBack = (panel, words) => pressWithWords(panel, "Send back", words);

/** Answers a stopped session with some words, or with the Continue button. */
export const carryOn = (panel, words) => pressWithWords(panel, words ? "Send" : "Continue", words);
