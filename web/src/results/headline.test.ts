import { expect, test } from "vitest";
import { headline } from "./headline.ts";

const object = (kind, verdict = "ok") => ({ kind, name: "a", verdict });
const queues = [object("ClusterQueue"), object("LocalQueue"), object("LocalQueue")];
const unchecked = (index) => ({ rule: "kind-not-checked", object: index });
const unmatched = (index) => ({ rule: "update-without-old", object: index });
const foreign = object("SparkApplication", "not-checked");

test.each([
  ["ok", [object("JobSet")], [], "OK", 'A cluster would accept what was checked: JobSet "a".', false],
  ["ok", [object("Topology"), object("Topology"), object("Job"), ...queues], [], "OK", "A cluster would accept what was checked: 2 Topologies, 1 Job, 1 ClusterQueue and 2 more.", false],
  ["ok", [foreign, foreign, ...queues], [unchecked(0), unchecked(1)], "2 jobs not checked", "OK is only for 1 ClusterQueue and 2 LocalQueues.", true],
  ["not-checked", [foreign], [unchecked(0)], "1 job not checked", "Some or all of it could not be checked.", true],
  ["ok", [object("JobSet")], [unmatched(0)], "Update not checked", 'Before lacks JobSet "a": checked only as new.', true],
  ["ok", [object("JobSet")], [unmatched(-1)], "Update not checked", "Nothing in Before matches: checked only as new.", true],
  ["ok", [foreign, object("Job")], [unchecked(0), unmatched(1)], "1 job and update not checked", 'OK is only for Job "a".', true],
  ["ok", [object("Job")], [{ fromCluster: true }], "See the cluster's message", "No error in the manifests, but the cluster has reported a problem.", true],
  ["rejected", [foreign, object("Job", "rejected")], [unchecked(0)], "Rejected", "kubectl apply would fail. 1 job not checked.", false],
])("%s, case %#", (verdict, objects, findings, title, meaning, partial) => {
  expect(headline({ verdict, objects, findings })).toEqual({ title, meaning, partial });
});

const victim = (name) => ({ name, namespace: "a" });
const job = (state, more = {}) => ({ ...object("JobSet"), now: { state, victims: [], ...more } });
const submitted = (state) => job(state, { cluster: { type: "QuotaReserved" } });

test.each([
  [[submitted("running"), job("waits")], "Waits now", 'No error, but Kueue holds back JobSet "a".', true],
  [[job("fits"), job("waits"), job("waits")], "2 of 3 wait now", "No error, but Kueue holds back 2 JobSets.", true],
  [[submitted("running"), submitted("waits")], "Waits now", 'No error, but Kueue holds back JobSet "a".', true],
  [[submitted("waits"), job("fits")], "OK, fits now", 'Kueue would admit JobSet "a" at once.', undefined],
  [[job("preempts", { victims: [victim("x"), victim("y")] })], "OK, preempts", 'Kueue would evict 2 Workloads to admit JobSet "a".', undefined],
  [[submitted("running")], "OK", 'A cluster would accept what was checked: JobSet "a".', undefined],
])("in a busy cluster, case %#", (objects, title, meaning, waits) => {
  expect(headline({ verdict: "ok", objects, findings: [] })).toEqual({ title, meaning, partial: false, waits });
});

test("a waiting job hides neither an error nor a job that was not checked", () => {
  expect(headline({ verdict: "rejected", objects: [job("waits")], findings: [] }).title).toBe("Rejected");
  const { title, meaning } = headline({ verdict: "ok", objects: [foreign, job("waits")], findings: [unchecked(0)] });
  expect([title, meaning]).toEqual(["1 job not checked", 'JobSet "a" would wait now. OK is only for JobSet "a".']);
});
