// The rule pages and the manual are complete without this script.
import { wordsOfAddress } from "./address.ts";
import { enableSearch } from "./search.ts";

const box = document.getElementById("search");
const all = document.getElementById("all-rules");
// Only the 404 page has a base path.
const basePath = document.querySelector<HTMLElement>("[data-base-path]")?.dataset.basePath;

if (box && all) enableSearch(box, all, basePath && wordsOfAddress(location.pathname, basePath));
