const controls = "a[href], button:enabled, input:enabled, select:enabled, summary, [tabindex='0']";

/** When the control that has the focus vanishes or is disabled, gives the focus to the nearest one that is left. */
export function handFocusOn(): void {
  /** The focused element and its ancestors. */
  let path: Element[] = [];
  addEventListener("focusin", (event) => (path = event.composedPath().filter((step) => step instanceof Element)));
  addEventListener("focusout", ({ target }) =>
    // Only later is it clear whether the user left, or the element did.
    setTimeout(() => {
      if (target === path[0] && target !== document.activeElement) path = [];
    }),
  );

  new MutationObserver((changes) => {
    const [lost] = path;
    if (!lost || (lost.isConnected && !lost.matches(":disabled"))) return;
    if (![lost, document.body].includes(document.activeElement ?? lost) || !document.hasFocus()) return;
    const left = path.filter((element) => element.isConnected);
    const removal = changes.find(({ target, removedNodes }) => target === left[0] && [...removedNodes].some((node) => path.includes(node as Element)));
    const before = [removal?.previousSibling, left[0]].find((node) => node?.isConnected);
    path = [];
    if (before) successor(left, before, before === left[0])?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

/** In the innermost ancestor that has any: the first control after the gap, else the last. An emptied region takes the focus itself. */
function successor(ancestors: Element[], before: Node, gapIsInside: boolean): HTMLElement | undefined {
  const follows = (control: Element) => Boolean(before.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) && (gapIsInside || !before.contains(control));
  for (const ancestor of ancestors) {
    const shown = [...ancestor.querySelectorAll<HTMLElement>(controls)].filter((control) => control.getClientRects().length > 0);
    if (shown.length > 0) return shown.find(follows) ?? shown.at(-1);
    if (ancestor instanceof HTMLElement && ancestor.matches("section[aria-label]")) return Object.assign(ancestor, { tabIndex: -1 });
  }
  return undefined;
}
