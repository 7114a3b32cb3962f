# check: rejected
# The later error, at the same place, does not hide the refusal.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - {name: cpu, nominalQuota: 4}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: pool}
---
apiVersion: v1
kind: Pod
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      requests: {cpu: 8} # want: pod-immutable
