import { distance } from "fastest-levenshtein";

/** The three ids most like a name: those that hold it, then those the fewest edits away. */
export function nearestIds(name: string, ids: string[]): string[] {
  const cost = (id: string) => (id.includes(name) ? 0 : distance(name, id));
  return ids.toSorted((a, b) => cost(a) - cost(b)).slice(0, 3);
}

/** On the 404 page, offers the rules whose ids are nearest to the one in the address. */
export function suggestNearest(box: HTMLElement, entries: HTMLElement[]): void {
  const name = /\/rules\/([^/]+)/.exec(location.pathname)?.[1];
  if (!name) return;
  const byId = new Map(entries.map((entry) => [entry.dataset.rule ?? "", entry]));
  const nearest = nearestIds(name.toLowerCase(), [...byId.keys()]).flatMap((id) => byId.get(id)?.cloneNode(true) ?? []);
  box.querySelector("code")?.append(name);
  box.querySelector("ul")?.append(...nearest);
  box.hidden = false;
}
