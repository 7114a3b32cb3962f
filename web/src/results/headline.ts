import type { Report, ReportObject } from "../engine/types.ts";
import { count, plural, verdictWords } from "../words.ts";
import { queuedWorkloads } from "./now/queued.ts";

/** What a report comes to, in a few words and a sentence. */
export interface Headline {
  title: string;
  meaning: string;
  /** Set when nothing failed, but what the user came to ask was not checked. It must not look like a pass. */
  partial: boolean;
  /** Set when nothing failed, but a job would not be admitted now. That must not look like a pass either. */
  waits?: boolean;
}

const kindsNamed = 3;
const list = new Intl.ListFormat("en-GB");

/** Such as 'JobSet "train"', or "2 JobSets and 1 LocalQueue". */
function describe(objects: ReportObject[]): string {
  const [only] = objects;
  if (only?.name && objects.length === 1) return `${only.kind} "${only.name}"`;
  const counts = new Map<string, number>();
  for (const { kind } of objects) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const named = [...counts].slice(0, kindsNamed);
  const others = named.reduce((left, [, n]) => left - n, objects.length);
  return list.format([...named.map(([kind, n]) => count(n, kind, plural(kind))), ...(others > 0 ? [`${others} more`] : [])]);
}

/** The verdict and, where the input shows a busy cluster, what becomes of the user's jobs in it. */
export function headline(report: Report): Headline {
  const plain = verdictHeadline(report);
  const { subjects } = queuedWorkloads(report.objects);
  const state = subjects[0]?.now.state;
  if (!state && report.verdict === "ok" && !plain.partial && report.findings.some(({ fromCluster }) => fromCluster)) {
    return { title: "See the cluster's message", meaning: "No error in the manifests, but the cluster has reported a problem.", partial: true };
  }
  if (!state || (report.verdict !== "ok" && report.verdict !== "not-checked")) return plain;
  const alike = subjects.filter(({ now }) => now.state === state);
  const who = describe(alike);
  if (plain.partial || report.verdict !== "ok") return state === "waits" ? { ...plain, meaning: `${who} would wait now. ${plain.meaning}` } : plain;

  if (state === "waits") {
    const title = subjects.length === 1 ? "Waits now" : `${alike.length} of ${subjects.length} ${alike.length === 1 ? "waits" : "wait"} now`;
    return { title, meaning: `No error, but Kueue holds back ${who}.`, partial: false, waits: true };
  }
  if (state === "fits") return { title: "OK, fits now", meaning: `Kueue would admit ${who} at once.`, partial: false };
  const victims = new Set(alike.flatMap(({ now }) => now.victims.map(({ namespace, name }) => `${namespace}/${name}`)));
  return { title: "OK, preempts", meaning: `Kueue would evict ${count(victims.size, "Workload")} to admit ${who}.`, partial: false };
}

function verdictHeadline({ verdict, objects, findings }: Report): Headline {
  const findingsOf = (id: string) => findings.filter(({ rule }) => rule === id);
  const uncheckedJobs = new Set(findingsOf("kind-not-checked").map(({ object }) => object)).size;
  const unmatched = findingsOf("update-without-old");
  const gaps = [...(uncheckedJobs > 0 ? [count(uncheckedJobs, "job")] : []), ...(unmatched.length > 0 ? ["update"] : [])];
  const gap = `${list.format(gaps)} not checked`.replace(/^u/, "U");
  const { title, meaning } = verdictWords[verdict];
  const passed = objects.filter((object) => object.verdict === "ok");

  if (verdict !== "ok" && verdict !== "not-checked") return { title, meaning: gaps.length > 0 ? `${meaning} ${gap}.` : meaning, partial: false };
  if (gaps.length === 0) {
    return { title, meaning: verdict === "ok" && passed.length > 0 ? meaning.replace(/\.$/, () => `: ${describe(passed)}.`) : meaning, partial: false };
  }
  const asNew = unmatched.flatMap(({ object }) => objects[object] ?? []);
  if (uncheckedJobs === 0) {
    return { title: gap, meaning: asNew.length > 0 ? `Before lacks ${describe(asNew)}: checked only as new.` : "Nothing in Before matches: checked only as new.", partial: true };
  }
  return { title: gap, meaning: passed.length > 0 ? `OK is only for ${describe(passed)}.` : meaning, partial: true };
}
