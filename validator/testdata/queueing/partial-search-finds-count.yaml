# check: ok complete
apiVersion: v1
kind: Node
metadata:
  name: old-1
  labels: {kubernetes.io/hostname: old-1, example.com/pool: old}
status:
  allocatable: {cpu: "2", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: new-1
  labels: {kubernetes.io/hostname: new-1, example.com/pool: new}
status:
  allocatable: {cpu: "32", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: hosts
spec:
  levels:
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: old
spec:
  topologyName: hosts
  nodeLabels: {example.com/pool: old}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: new
spec:
  topologyName: hosts
  nodeLabels: {example.com/pool: new}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: old
      resources:
      - {name: cpu, nominalQuota: 16}
    - name: new
      resources:
      - {name: cpu, nominalQuota: 28}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sweep
  labels:
    kueue.x-k8s.io/queue-name: team
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "2"
spec:
  parallelism: 8
  completions: 8
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1.0
        resources:
          requests: {cpu: "4"}
