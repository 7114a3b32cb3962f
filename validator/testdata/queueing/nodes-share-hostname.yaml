# check: ok complete
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {kubernetes.io/hostname: worker-1, example.com/pool: compute, example.com/rack: r1}
status:
  allocatable: {cpu: "4", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1-spare
  labels: {kubernetes.io/hostname: worker-1, example.com/pool: compute, example.com/rack: r2}
status:
  allocatable: {cpu: "4", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: hall
spec:
  levels:
  - nodeLabel: example.com/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
spec:
  topologyName: hall
  nodeLabels: {example.com/pool: compute}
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
    - name: standard
      resources:
      - {name: cpu, nominalQuota: 32}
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
  name: pair
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1.0
        resources:
          requests: {cpu: "4"}
