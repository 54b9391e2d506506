// Keeps the keyboard's focus somewhere useful while the page updates.

function focusFirstVisible(...selectors: string[]): void {
  selectors.flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)])
    .find((element) => element.checkVisibility())?.focus({ preventScroll: true });
}

const HEADINGS = [".pane h1", "h1"];

/** Scrolls to the top of the session, where anything new is shown, and focuses its title. */
export function goToTop(): void {
  document.querySelector(".pane")?.scrollTo(0, 0);
  scrollTo(0, 0);
  focusFirstVisible(...HEADINGS);
}

/**
 * Restores the focus when an update moves or removes the focused element. It goes to that element,
 * else to a new element with the same `data-focus`, else to the heading.
 */
export function keepFocus(): void {
  let last: HTMLElement | null = null;
  addEventListener("focusin", ({ target }) => last = target as HTMLElement);
  // A click on plain text leaves the focus on the body on purpose.
  addEventListener("pointerdown", ({ target }) => {
    if (!last?.contains(target as Node)) last = null;
  });
  new MutationObserver(() => {
    if (!last || document.activeElement !== document.body) return;
    if (last.isConnected && last.checkVisibility()) return last.focus({ preventScroll: true });
    const { focus } = last.dataset;
    focusFirstVisible(...focus ? [`[data-focus="${CSS.escape(focus)}"]`] : [], ...HEADINGS);
  }).observe(document.body, { childList: true, subtree: true });
}
