# The cases in which the engine's answer is not the recorded one, on purpose. docs/conformance.md describes this file.
# Each case is SUITE/NAME, with the engine's verdict, "other-pod-sets", "other-now" or "not-recorded".

- reason: >-
    The recording has only the manifest's objects, so the job waits for a queue, flavor, check or Namespace label.
    Without `complete` that is at most a warning, as people keep those in other files.
  cases:
    jobset-v0.12_kueue-v0.17/kueue/workload-pod-sets-v0.17: ok
    jobset-v0.12_kueue-v0.19/admission-check-flavor/fixed: ok
    jobset-v0.12_kueue-v0.19/admission-checks-overridden/failing: ok
    jobset-v0.12_kueue-v0.19/admission-checks-overridden/fixed: ok
    jobset-v0.12_kueue-v0.19/advice/queue-annotation: ok
    jobset-v0.12_kueue-v0.19/advice/well-placed: ok
    jobset-v0.12_kueue-v0.19/appwrapper-miscounted/failing: ok
    jobset-v0.12_kueue-v0.19/appwrapper-miscounted/fixed: ok
    jobset-v0.12_kueue-v0.19/cases/kueue-annotation-misspelt: ok
    jobset-v0.12_kueue-v0.19/cases/partial-queue-misspelt: ok
    jobset-v0.12_kueue-v0.19/cases/slice-size-one-job: ok
    jobset-v0.12_kueue-v0.19/cases/topology-both-on-job-template: ok
    jobset-v0.12_kueue-v0.19/cases/topology-on-jobset-metadata: ok
    jobset-v0.12_kueue-v0.19/cases/topology-one-each: ok
    jobset-v0.12_kueue-v0.19/concurrent-admission-invalid/fixed: ok
    jobset-v0.12_kueue-v0.19/covered-resource-name/fixed: ok
    jobset-v0.12_kueue-v0.19/fair-sharing-weight/fixed: ok
    jobset-v0.12_kueue-v0.19/flavor-preference-unusable/fixed: ok
    jobset-v0.12_kueue-v0.19/flavor-resources-mismatch/fixed: ok
    jobset-v0.12_kueue-v0.19/kind-not-checked/fixed: ok
    jobset-v0.12_kueue-v0.19/kueue-version-field/fixed: ok
    jobset-v0.12_kueue-v0.19/kueue/concurrent-admission-gate-off: ok
    jobset-v0.12_kueue-v0.19/kueue/fraction-normalised-by-suspending: ok
    jobset-v0.12_kueue-v0.19/kueue/fraction-normalised: ok
    jobset-v0.12_kueue-v0.19/kueue/v1beta1-accepted: ok
    jobset-v0.12_kueue-v0.19/kueue/workload-min-counts-dropped: ok
    jobset-v0.12_kueue-v0.19/lending-limit-above-quota/fixed: ok
    jobset-v0.12_kueue-v0.19/namespace-selector-invalid/fixed: ok
    jobset-v0.12_kueue-v0.19/pod-group-keys-invalid/fixed: ok
    jobset-v0.12_kueue-v0.19/pod-set-limit/fixed: ok
    jobset-v0.12_kueue-v0.19/preemption-borrow-without-reclaim/fixed: ok
    jobset-v0.12_kueue-v0.19/queue-label-ignored/fixed: ok
    jobset-v0.12_kueue-v0.19/queue-label-misplaced/fixed: ok
    jobset-v0.12_kueue-v0.19/queue-name-annotation/fixed: ok
    jobset-v0.12_kueue-v0.19/queue-name-invalid/fixed: ok
    jobset-v0.12_kueue-v0.19/queued-pod-node-name/fixed: ok
    jobset-v0.12_kueue-v0.19/queueing/config-manages-unlabelled-partial: ok
    jobset-v0.12_kueue-v0.19/queueing/namespace-labels-unknown: ok
    jobset-v0.12_kueue-v0.19/queueing/namespace-name-assumed: ok
    jobset-v0.12_kueue-v0.19/queueing/namespace-omitted: ok
    jobset-v0.12_kueue-v0.19/queueing/queues-elsewhere: ok
    jobset-v0.12_kueue-v0.19/queueing/topology-leader-flavor-elsewhere: ok
    jobset-v0.12_kueue-v0.19/quota-limit-without-cohort/fixed: ok
    jobset-v0.12_kueue-v0.19/quota-negative/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-autoscaling-not-elastic/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-groups-refused/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-job-cluster-source/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-job-keeps-cluster/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-replicas-miscounted/failing: ok
    jobset-v0.12_kueue-v0.19/ray-replicas-miscounted/fixed: ok
    jobset-v0.12_kueue-v0.19/ray-start-params-missing/fixed: ok
    jobset-v0.12_kueue-v0.19/resource-group-duplicate/fixed: ok
    jobset-v0.12_kueue-v0.19/resource-groups-too-large/fixed: ok
    jobset-v0.12_kueue-v0.19/role-not-counted/failing: ok
    jobset-v0.12_kueue-v0.19/role-not-counted/fixed: ok
    jobset-v0.12_kueue-v0.19/speed/jobset: ok
    jobset-v0.12_kueue-v0.19/start/conflict-queue-unknown: ok
    jobset-v0.12_kueue-v0.19/topology-name-too-long/fixed: ok
    jobset-v0.12_kueue-v0.19/workload-min-count/fixed: ok
    jobset-v0.12_kueue-v0.19/workload-pod-set-invalid/fixed: ok
    jobset-v0.12_kueue-v0.19/workload-priority-invalid/fixed: ok

- reason: >-
    The job does not fit in what the manifest shows. Without `complete` that is a warning, as other members of the
    cohort or other Nodes could make up the shortfall.
  cases:
    jobset-v0.12_kueue-v0.19/cases/partial-cohort-may-have-more-members: ok
    jobset-v0.12_kueue-v0.19/queueing/cohort-may-have-more-members: ok
    jobset-v0.12_kueue-v0.19/queueing/topology-more-nodes-possible: ok

- reason: >-
    The input defines an object twice, and the answer depends on which definition holds. The report lists that as not
    checked; the cluster had one of them.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/config-twice: ok
    jobset-v0.12_kueue-v0.19/queueing/variants-disagree: ok

- reason: >-
    The input has no Nodes, so the report lists the fit in the topology as not checked. The recording's cluster has none
    either.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/topology-without-nodes: ok

- reason: >-
    The ResourceClaimTemplate is not in the input, so the report lists the claim as not checked. The recording's cluster
    lacks it.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/device-claims: ok

- reason: >-
    Nothing fails and nothing runs: there are no replicas, or a job depends on itself, or followers wait for a leader
    that a NonIndexed Job never has. A recording cannot show a wait that never ends.
  cases:
    jobset-v0.12_kueue-v0.19/cases/depends-on-itself: children-fail
    jobset-v0.12_kueue-v0.19/cases/report-exclusive-non-indexed: children-fail
    jobset-v0.12_kueue-v0.19/cases/report-negative-replicas: children-fail
    jobset-v0.12_kueue-v0.19/children/strategy-apart-from-topology: children-fail
    jobset-v0.12_kueue-v0.19/depends-on-itself/failing: children-fail
    jobset-v0.12_kueue-v0.19/exclusive-placement-non-indexed/failing: children-fail
    jobset-v0.12_kueue-v0.19/replicas-all-zero/failing: children-fail
    jobset-v0.12_kueue-v0.19/replicas-negative/failing: children-fail
    mutations/0371: children-fail
    mutations/4404: children-fail
    mutations/5505: children-fail

- reason: >-
    JobSet's webhook looks up the leader's Node, which the recording's cluster lacks. A pasted Pod's Node exists where
    it came from, so the follower is checked as it stands, and the report says so.
  cases:
    jobset-v0.11_kueue-v0.19/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.11_kueue-v0.19/follower-selector-key-missing/fixed: ok
    jobset-v0.11_kueue-v0.19/follower-selector-missing/fixed: ok
    jobset-v0.12_kueue-none/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.12_kueue-none/follower-selector-key-missing/fixed: ok
    jobset-v0.12_kueue-none/follower-selector-missing/fixed: ok
    jobset-v0.12_kueue-v0.17/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.12_kueue-v0.17/follower-selector-key-missing/fixed: ok
    jobset-v0.12_kueue-v0.17/follower-selector-missing/fixed: ok
    jobset-v0.12_kueue-v0.18/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.12_kueue-v0.18/follower-selector-key-missing/fixed: ok
    jobset-v0.12_kueue-v0.18/follower-selector-missing/fixed: ok
    jobset-v0.12_kueue-v0.19/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.12_kueue-v0.19/follower-selector-key-missing/fixed: ok
    jobset-v0.12_kueue-v0.19/follower-selector-missing/fixed: ok
    jobset-v0.13_kueue-v0.19/cases/follower-leader-scheduled-node-unknown: ok
    jobset-v0.13_kueue-v0.19/follower-selector-key-missing/fixed: ok
    jobset-v0.13_kueue-v0.19/follower-selector-missing/fixed: ok

- reason: >-
    The leader's Node is not in the input, so the follower is checked as it stands, without its selector. JobSet before
    v0.12 adds a selector even if it cannot find the Node.
  cases:
    jobset-v0.10_kueue-v0.19/cases/follower-no-selector: rejected
    jobset-v0.10_kueue-v0.19/cases/follower-selector-lacks-key: rejected
    jobset-v0.10_kueue-v0.19/follower-selector-key-missing/failing: rejected
    jobset-v0.10_kueue-v0.19/follower-selector-missing/failing: rejected
    jobset-v0.10_kueue-v0.19/follower/empty-selector: rejected
    jobset-v0.8_kueue-v0.19/cases/follower-no-selector: rejected
    jobset-v0.8_kueue-v0.19/cases/follower-selector-lacks-key: rejected
    jobset-v0.8_kueue-v0.19/follower-selector-key-missing/failing: rejected
    jobset-v0.8_kueue-v0.19/follower-selector-missing/failing: rejected
    jobset-v0.8_kueue-v0.19/follower/empty-selector: rejected

- reason: >-
    A queue is stopped, which the recording counts as a failure. No job waits in it, and stopping a queue is no mistake.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/stopped-queue-lends: ok
    jobset-v0.12_kueue-v0.19/queueing/stopped-without-workload: ok

- reason: >-
    The update changes the resources of a suspended Job. Kubernetes 1.36, which the engine follows, allows that; the
    recording's 1.34 does not. The report says so.
  cases:
    mutations/0586: ok
    mutations/1131: ok
    mutations/2338: ok
    mutations/2450: ok
    mutations/2971: ok
    mutations/3716: ok
    mutations/4067: ok

- reason: >-
    What `kubectl get` printed is checked as it stands in its cluster. Created in another, it is refused, as its uid and
    generated fields do not fit.
  cases:
    jobset-v0.12_kueue-none/children/job-export: ok
    jobset-v0.12_kueue-none/children/pod-export: ok
    jobset-v0.12_kueue-none/children/pod-export-on-file: ok
    jobset-v0.12_kueue-none/job-export-not-reusable/failing: ok
    jobset-v0.12_kueue-v0.17/children/job-export: ok
    jobset-v0.12_kueue-v0.17/children/pod-export: ok
    jobset-v0.12_kueue-v0.17/children/pod-export-on-file: ok
    jobset-v0.12_kueue-v0.17/job-export-not-reusable/failing: ok
    jobset-v0.12_kueue-v0.18/children/job-export: ok
    jobset-v0.12_kueue-v0.18/children/pod-export-on-file: ok
    jobset-v0.12_kueue-v0.18/children/pod-export: ok
    jobset-v0.12_kueue-v0.18/job-export-not-reusable/failing: ok
    jobset-v0.12_kueue-v0.19/children/job-export: ok
    jobset-v0.12_kueue-v0.19/children/pod-export: ok
    jobset-v0.12_kueue-v0.19/children/pod-export-on-file: ok
    jobset-v0.12_kueue-v0.19/job-export-not-reusable/failing: ok

- reason: >-
    The JobSet was exported while it ran, and its queue was stopped later. The recording submits it afresh, so it waits;
    the report warns of that.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/exported-while-running: ok

- reason: >-
    The ServiceAccount admission plugin is off in the recording, so the Pod gets no default service account. A real
    cluster gives it one.
  cases:
    jobset-v0.12_kueue-none/children/pod-token-default-account: ok
    jobset-v0.12_kueue-v0.17/children/pod-token-default-account: ok
    jobset-v0.12_kueue-v0.18/children/pod-token-default-account: ok
    jobset-v0.12_kueue-v0.19/children/pod-token-default-account: ok

- reason: >-
    The case was recorded with the Priority admission plugin off, so the Pods got no priority from their class.
  cases:
    jobset-v0.12_kueue-v0.19/children/negative-priority-class: children-fail

- reason: >-
    The recording has no MultiKueue worker cluster, so the admission check is inactive. The report lists the check as
    not checked.
  cases:
    jobset-v0.12_kueue-v0.19/admission-check-conflict/fixed: ok
    jobset-v0.12_kueue-v0.19/queueing/multikueue-without-topology: ok

- reason: >-
    No provisioning controller runs in the recording, so the check is marked active whatever its parameters. The
    controller would refuse these.
  cases:
    jobset-v0.12_kueue-v0.19/admission-check-inactive/failing: never-admitted

- reason: >-
    No CRD in the recording serves this API group, but yours may have one. The report warns, and lists the object as not
    checked.
  cases:
    mutations/5022: not-checked

- reason: >-
    The document's aliases expand past jobsetcheck's limit, so it is not checked. kubectl has a limit of its own, which
    this one passes too.
  cases:
    jobset-v0.10_kueue-v0.19/document-too-complex/failing: not-checked
    jobset-v0.11_kueue-v0.19/document-too-complex/failing: not-checked
    jobset-v0.12_kueue-none/document-too-complex/failing: not-checked
    jobset-v0.12_kueue-v0.17/document-too-complex/failing: not-checked
    jobset-v0.12_kueue-v0.18/document-too-complex/failing: not-checked
    jobset-v0.12_kueue-v0.19/document-too-complex/failing: not-checked
    jobset-v0.13_kueue-v0.19/document-too-complex/failing: not-checked
    jobset-v0.8_kueue-v0.19/document-too-complex/failing: not-checked

- reason: >-
    The server takes two LimitRanges in any order, and the Pod is refused in only one. The report warns.
  cases:
    jobset-v0.12_kueue-v0.19/admission/limit-range-either-default: ok

- reason: >-
    The recording applies the file as a dry run, so the first class is still the default when the second is tried.
  cases:
    jobset-v0.12_kueue-none/admission/priority-default-moved: ok
    jobset-v0.12_kueue-v0.17/admission/priority-default-moved: ok
    jobset-v0.12_kueue-v0.18/admission/priority-default-moved: ok
    jobset-v0.12_kueue-v0.19/admission/priority-default-moved: ok

- reason: >-
    The input has other PriorityClasses or Nodes, but is not complete, so the one that is missing is a warning.
  cases:
    jobset-v0.12_kueue-v0.19/admission/priority-not-complete: ok
    jobset-v0.12_kueue-v0.19/start/node-not-complete: ok

- reason: >-
    The job is suspended, and whoever resumes it may change its selector, so the report warns. The recording resumes it
    as it is.
  cases:
    jobset-v0.12_kueue-v0.19/start/node-suspended: ok

- reason: >-
    Some assignment of flavors fits, though Kueue does not find it in an idle cluster. It may when others run, so the
    report warns.
  cases:
    jobset-v0.12_kueue-v0.19/queueing/assignment-that-kueue-skips: ok
    jobset-v0.12_kueue-v0.19/queueing/retry-misses-the-fit: ok
    jobset-v0.12_kueue-v0.19/queueing/retry-needs-fungibility: ok
    jobset-v0.12_kueue-v0.19/queueing/topology-group-retry: ok

- reason: >-
    The Workload has its quota already, so it gets no route. The recording submits it afresh.
  cases:
    jobset-v0.12_kueue-v0.19/waiting-for-quota/failing: other-pod-sets
    jobset-v0.12_kueue-v0.19/waiting-for-quota/fixed: other-pod-sets

- reason: >-
    The file has pasted output beside its manifest, which kubectl cannot parse. The report checks the manifest, and
    warns of that.
  cases:
    jobset-v0.11_kueue-v0.19/crd-missing/failing: ok
    jobset-v0.12_kueue-none/access-denied/failing: ok
    jobset-v0.12_kueue-none/crd-missing/failing: ok
    jobset-v0.12_kueue-none/generate-name-with-apply/failing: ok
    jobset-v0.12_kueue-none/namespace-missing/failing: ok
    jobset-v0.12_kueue-none/printed-text/failing: ok
    jobset-v0.12_kueue-none/status-table/failing: ok
    jobset-v0.12_kueue-v0.17/access-denied/failing: ok
    jobset-v0.12_kueue-v0.17/crd-missing/failing: ok
    jobset-v0.12_kueue-v0.17/generate-name-with-apply/failing: ok
    jobset-v0.12_kueue-v0.17/namespace-missing/failing: ok
    jobset-v0.12_kueue-v0.17/printed-text/failing: ok
    jobset-v0.12_kueue-v0.17/status-table/failing: ok
    jobset-v0.12_kueue-v0.18/access-denied/failing: ok
    jobset-v0.12_kueue-v0.18/crd-missing/failing: ok
    jobset-v0.12_kueue-v0.18/generate-name-with-apply/failing: ok
    jobset-v0.12_kueue-v0.18/namespace-missing/failing: ok
    jobset-v0.12_kueue-v0.18/printed-text/failing: ok
    jobset-v0.12_kueue-v0.18/status-table/failing: ok
    jobset-v0.12_kueue-v0.19/access-denied/failing: ok
    jobset-v0.12_kueue-v0.19/crd-missing/failing: ok
    jobset-v0.12_kueue-v0.19/generate-name-with-apply/failing: ok
    jobset-v0.12_kueue-v0.19/namespace-missing/failing: ok
    jobset-v0.12_kueue-v0.19/printed-text/failing: ok
    jobset-v0.12_kueue-v0.19/status-table/failing: ok

- reason: >-
    Kueue marks the engine's victims first. They never stop in the recording, so it tries again, and adds the two that
    the engine also picks once the first are evicted.
  cases:
    busy/0051: other-now
