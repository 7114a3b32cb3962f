/** Reveals the search box, which then hides each rule that lacks one of the typed words. */
export function enableSearch(box: HTMLElement, entries: HTMLElement[]): void {
  const input = box.querySelector("input");
  const status = box.querySelector("[role=status]");
  const explain = box.querySelector("a");
  if (!input || !status || !explain) return;
  const texts = new Map(entries.map((entry) => [entry, `${entry.textContent} ${entry.dataset.words}`.toLowerCase()]));

  const filter = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const [entry, text] of texts) entry.hidden = !words.every((word) => text.includes(word));
    const count = entries.filter((entry) => !entry.hidden).length;
    status.textContent = count === 0 ? "No rule has all these words." : `${count} of ${entries.length} rules`;
    // A whole message holds names that no rule does. The checker can match those.
    explain.hidden = count > 0;
    explain.hash = `error=${encodeURIComponent(input.value)}`;
  };
  input.addEventListener("input", filter);
  // Going back restores the typed words.
  addEventListener("pageshow", filter);
  box.hidden = false;
  filter();
}
