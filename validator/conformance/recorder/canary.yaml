# One object of each kind that Kueue caches, and a Workload that needs them all.
apiVersion: v1
kind: Node
metadata:
  name: canary
  labels: {canary: "yes", rack: one}
status:
  allocatable: {cpu: "8", pods: "8"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: LimitRange
metadata: {name: canary}
spec:
  limits: [{type: Container, defaultRequest: {cpu: "1"}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: canary}
spec:
  levels: [{nodeLabel: rack}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: canary}
spec:
  nodeLabels: {canary: "yes"}
  topologyName: canary
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: canary}
spec:
  resourceGroups:
  - coveredResources: [cpu]
    flavors: [{name: canary, resources: [{name: cpu, nominalQuota: 2}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: canary}
spec:
  namespaceSelector: {}
  cohortName: canary
  resourceGroups:
  - coveredResources: [cpu]
    flavors: [{name: canary, resources: [{name: cpu, nominalQuota: 0}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: canary}
spec: {clusterQueue: canary}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: canary}
spec:
  queueName: canary
  podSets:
  - name: main
    template:
      spec:
        restartPolicy: Never
        containers: [{name: main, image: canary}]
