# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: hall
spec:
  levels:  # want: queue-object-immutable
  - nodeLabel: block
  - nodeLabel: rack
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: budget
spec:
  controllerName: example.com/b  # want: queue-object-immutable "example.com/a"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a
spec:
  topologyName: hall
  nodeLabels:  # want: queue-object-immutable
    pool: tpu
  tolerations:  # want: queue-object-immutable "cannot be added"
  - operator: Exists
  nodeTaints:
  - {key: a, effect: NoSchedule}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
spec:
  topologyName: hall
  nodeLabels:
    pool: gpu
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  concurrentAdmissionPolicy:  # want: queue-object-immutable
    migration:
      mode: TryPreferredFlavors
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 16
