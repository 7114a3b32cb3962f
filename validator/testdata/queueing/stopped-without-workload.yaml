# check: ok complete
# Nothing waits yet.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  stopPolicy: Hold # want: queue-on-hold "ClusterQueue"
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
spec:
  clusterQueue: pool
  stopPolicy: HoldAndDrain # want: queue-on-hold "LocalQueue"
