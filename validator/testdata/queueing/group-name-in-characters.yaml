# check: ok complete
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, example.com/pool: compute, example.com/rack: r1}
status:
  allocatable: {cpu: "16", pods: "110"}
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
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicatedJobs:
  - name: leader
    template:
      spec:
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-group-name: 大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ
          spec:
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "1"}
  - name: worker
    template:
      spec:
        parallelism: 3
        completions: 3
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-group-name: 大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ大規模言語モデルの事前学習グループ
          spec:
            containers:
            - name: main
              image: registry.example.com/train:1.0
              resources:
                requests: {cpu: "2"}
