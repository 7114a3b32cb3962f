import type { Now, ReportObject, State } from "../../engine/types.ts";

/** A workload of which the report says what happens now. */
export type Queued = ReportObject & { now: Now };

const rank: Record<State, number> = { waits: 0, preempts: 1, fits: 2, running: 3, finished: 4 };

const isPending = ({ now }: Queued) => rank[now.state] < rank.running;
const isUnsubmitted = (object: Queued) => isPending(object) && !object.now.cluster;

/**
 * The workloads that the user most likely asks about, and the others, each with the waiting first.
 * They ask about those that the cluster has not seen yet, or else about the pending ones.
 */
export function queuedWorkloads(objects: ReportObject[]): { subjects: Queued[]; others: Queued[] } {
  const all = objects.filter((object): object is Queued => object.now !== undefined).sort((a, b) => rank[a.now.state] - rank[b.now.state]);
  const isSubject = all.some(isUnsubmitted) ? isUnsubmitted : isPending;
  return { subjects: all.filter(isSubject), others: all.filter((object) => !isSubject(object)) };
}

/** Puts the routes or plans of the subjects before those of a busy cluster's other workloads. */
export function subjectsFirst<T extends { object: number }>(items: T[], objects: ReportObject[]): T[] {
  const others = new Set<ReportObject | undefined>(queuedWorkloads(objects).others);
  return items.toSorted((a, b) => Number(others.has(objects[a.object])) - Number(others.has(objects[b.object])));
}
