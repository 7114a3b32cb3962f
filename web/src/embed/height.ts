/** What an embed posts to the page that frames it. */
export interface HeightMessage {
  type: "jobsetcheck:height";
  /** In CSS pixels. */
  height: number;
}

/** Tells the parent the height of an element, now and whenever it changes. */
export function reportHeight(element: Element): void {
  const report = () => {
    const message: HeightMessage = { type: "jobsetcheck:height", height: Math.ceil(element.getBoundingClientRect().height) };
    parent.postMessage(message, "*");
  };
  new ResizeObserver(report).observe(element);
  // Observers do not run in a frame that is not yet shown.
  report();
}
