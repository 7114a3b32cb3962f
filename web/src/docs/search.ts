import { ruleSearch, type SearchRecord } from "./rule-search.ts";

type Search = ReturnType<typeof ruleSearch>;

async function loadSearch(address: string): Promise<Search> {
  const response = await fetch(address);
  return ruleSearch((await response.json()) as SearchRecord[]);
}

/** Reveals the search box. While it holds words, the rules that they find stand in for the list by stage. */
export function enableSearch(box: HTMLElement, all: HTMLElement, firstQuery = ""): void {
  const input = box.querySelector("input");
  const status = box.querySelector("[role=status]");
  const explain = box.querySelector<HTMLAnchorElement>("#explain");
  const list = box.querySelector("ol");
  if (!input || !status || !explain || !list) return;
  const entries = new Map([...all.querySelectorAll<HTMLElement>("[data-rule]")].map((entry) => [entry.dataset.rule, entry]));
  let search: Promise<Search> | undefined;
  const load = () => (search ??= loadSearch(box.dataset.records ?? ""));

  const show = (ids: string[], words: string) => {
    list.replaceChildren(...ids.flatMap((id) => entries.get(id)?.cloneNode(true) ?? []));
    all.hidden = ids.length > 0;
    status.textContent = words;
  };
  const update = async () => {
    const query = input.value;
    // The checker matches a whole message exactly, where a search only ranks its words.
    explain.hidden = query.trim().split(/\s+/).length < 4;
    explain.hash = `error=${encodeURIComponent(query)}`;
    if (!query.trim()) return show([], `${entries.size} rules`);
    try {
      const find = await load();
      if (query !== input.value) return;
      const ids = find(query);
      show(ids, ids.length > 0 ? `${ids.length} of ${entries.size} rules, the likeliest first.` : "No rule has these words. All rules are below.");
    } catch {
      search = undefined;
      show([], "The search could not be loaded. Check your connection, and type again. All rules are below.");
    }
  };
  input.addEventListener("input", update);
  // Going back restores the typed words.
  addEventListener("pageshow", update);
  input.value ||= firstQuery;
  box.hidden = false;
  void update();
}
