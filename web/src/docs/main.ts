// The rule pages and the manual are complete without this script.
import { suggestNearest } from "./nearest.ts";
import { enableSearch } from "./search.ts";

const entries = [...document.querySelectorAll<HTMLElement>("[data-rule]")];
const search = document.getElementById("search");
const nearest = document.getElementById("nearest");

if (search) enableSearch(search, entries);
if (nearest) suggestNearest(nearest, entries);
