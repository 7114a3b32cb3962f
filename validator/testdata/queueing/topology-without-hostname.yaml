# check: never-starts complete
# Without the hostname level, Kueue adds up a rack's Nodes and ignores taints.
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, example.com/pool: compute, example.com/rack: rack-1}
spec:
  taints:
  - {key: reserved, effect: NoSchedule}
status:
  allocatable: {cpu: 8, pods: 110}
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, example.com/pool: compute, example.com/rack: rack-1}
status:
  allocatable: {cpu: 8, pods: 110}
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: hall}
spec:
  levels:
  - {nodeLabel: example.com/rack}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
spec:
  topologyName: hall
  nodeLabels: {example.com/pool: compute}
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
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        template:
          metadata:
            annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests: {cpu: 16} # want: no-node-fits
