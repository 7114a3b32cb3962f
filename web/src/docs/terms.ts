// Words as the search compares them.
import { stemmer } from "stemmer";

const stopWords = new Set(
  `a about after all am an and any are as at be been but by did do does for from get gets got has have how i if in is it its keep keeps me my of on or our
  please s so still t than that the their then there they this to was we what when where which why will with would you your`.split(/\s+/),
);

/** Everyday words for one thing. Each group is indexed and searched as its first word. */
const synonyms = [
  "not no never cannot can't cant won't wont doesn't doesnt don't dont isn't didn't couldn't unable",
  "misspelt misspelled misspell typo mistyped spelling",
  "change edit modify update patch alter immutable",
  "missing lack absent forgot forget forgotten omitted nonexistent",
  "refuse reject deny forbid forbidden",
  "invalid wrong bad incorrect illegal malformed",
  "wait pending stuck hang hung",
  "large big huge bigger larger",
  "duplicate twice repeated",
  "stop pause hold",
  "gpu accelerator device",
  "claim pvc",
  "memory ram",
  "environment env",
  "resize scale",
  "insufficient enough",
  "skip bypass",
  "configuration config",
  "resolve lookup",
];

const preferred = new Map(synonyms.map((group) => group.split(" ").map(stemmer)).flatMap((group) => group.map((word) => [word, group[0]])));

/** A name such as nodeSelector counts whole, and as its parts. */
export function tokenize(text: string): string[] {
  const words = text.replaceAll("’", "'").match(/[\p{L}\p{N}]+(?:'t)?/gu) ?? [];
  return words.flatMap((word) => [...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)])]);
}

export function toTerm(word: string): string | undefined {
  const lower = word.toLowerCase();
  if (stopWords.has(lower)) return undefined;
  const stem = stemmer(lower);
  return preferred.get(stem) ?? stem;
}

export const queryTerms = (query: string): string[] => [...new Set(tokenize(query).flatMap((word) => toTerm(word) ?? []))];
