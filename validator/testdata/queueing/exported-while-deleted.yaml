# check: ok complete
# A finalizer keeps a deleted queue while workloads hold its quota.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
  uid: 5f0c2a86-1d43-4b7e-9a35-7c1e8d2b6f90
  creationTimestamp: "2026-01-05T09:00:00Z"
  deletionTimestamp: "2026-02-01T12:00:00Z"
  finalizers: [kueue.x-k8s.io/resource-in-use]
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: pool}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team} # want: queue-on-hold "being deleted"
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 1}
