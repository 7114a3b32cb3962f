import { distance } from "fastest-levenshtein";

/** Up to three ids like a name: those that hold it, then those a few edits away. */
export function nearestIds(name: string, ids: string[]): string[] {
  const cost = (id: string) => (id.includes(name) ? 0 : distance(name, id));
  const near = ids.filter((id) => cost(id) <= name.length / 2);
  return near.sort((a, b) => cost(a) - cost(b)).slice(0, 3);
}

/** On the 404 page, offers the rules whose ids are nearest to the one in the address. */
export function suggestNearest(box: HTMLElement, entries: HTMLElement[]): void {
  const name = /\/rules\/([^/]+)/.exec(location.pathname)?.[1];
  if (!name) return;
  const byId = new Map(entries.map((entry) => [entry.dataset.rule ?? "", entry]));
  const nearest = nearestIds(name.toLowerCase(), [...byId.keys()]).flatMap((id) => byId.get(id)?.cloneNode(true) ?? []);
  box.querySelector("code")?.append(name);
  if (nearest.length > 0) box.querySelector("p")?.append(" Did you mean:");
  box.querySelector("ul")?.append(...nearest);
  box.hidden = false;
}
