import { count, plural } from "../words.ts";

const kindsNamed = 4;
const nouns: Record<string, string> = { LocalQueue: "queue", ClusterQueue: "queue", ResourceFlavor: "flavor", "": "unread document" };

/** Such as "5,000 Nodes, 40 queues", from the number of objects of each kind. */
export function describeContents(kinds: Record<string, number>): string {
  const counts = new Map<string, number>();
  for (const [kind, n] of Object.entries(kinds)) {
    const noun = Object.hasOwn(nouns, kind) ? (nouns[kind] ?? kind) : kind;
    counts.set(noun, (counts.get(noun) ?? 0) + n);
  }
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const others = sorted.slice(kindsNamed).reduce((total, [, n]) => total + n, 0);
  const named = sorted.slice(0, kindsNamed).map(([noun, n]) => count(n, noun, plural(noun)));
  return [...named, ...(others > 0 ? [count(others, "other object")] : [])].join(", ") || "no objects";
}
