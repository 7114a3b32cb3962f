import MiniSearch from "minisearch";
import { queryTerms, toTerm, tokenize } from "./terms.ts";

/** The words that a rule is found by. tools/pages/search-records.ts takes them from the docs. */
export interface SearchRecord {
  id: string;
  title: string;
  summary: string;
  /** What a cluster and the checker say. */
  messages: string;
  prose: string;
  /** What the symptom page says of this rule, and of the section that it is in. */
  symptoms: string;
  situation: string;
  /** What that page says of all rules of its stage. */
  stage: string;
}

const boost: Record<keyof SearchRecord, number> = { id: 2, title: 2, symptoms: 2.5, summary: 1.5, messages: 1, prose: 1, situation: 1.5, stage: 0.7 };

/** The symptom page names the commonest causes. */
const commonBoost = 1.3;

/** A rule that scores less than this share of the best one is only noise. */
const leastShare = 0.1;
const mostResults = 20;
/** A pasted log would take seconds. */
const longestQuery = 600;

/** Returns a search that gives rule ids, the likeliest first. */
export function ruleSearch(records: SearchRecord[]): (query: string) => string[] {
  const index = new MiniSearch<SearchRecord>({ fields: Object.keys(boost), storeFields: ["symptoms"], tokenize, processTerm: toTerm });
  index.addAll(records);
  const isKnown = (term: string) => index.search(term, { processTerm: (same) => same }).length > 0;

  return (query) => {
    const results = index.search(queryTerms(query.slice(0, longestQuery)).join(" "), {
      boost,
      boostDocument: (_id, _term, stored) => (stored?.symptoms ? commonBoost : 1),
      processTerm: (same) => same,
      // Only a word that no page has is taken for misspelt or unfinished.
      fuzzy: (term) => term.length > 3 && !isKnown(term) && 0.3,
      prefix: (term) => !isKnown(term),
    });
    const best = results[0]?.score ?? 0;
    const ids = results.filter(({ score }) => score >= best * leastShare).map(({ id }) => String(id));
    const named = records.filter(({ id }) => id === query.trim().toLowerCase()).map(({ id }) => id);
    return [...new Set([...named, ...ids])].slice(0, mostResults);
  };
}
