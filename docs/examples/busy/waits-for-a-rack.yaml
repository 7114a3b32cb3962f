# A job with enough quota, but no rack with room
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: vision
spec:
  replicatedJobs:
  - name: worker
    template:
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
                limits: {nvidia.com/gpu: 4}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: vision}
spec: {clusterQueue: vision}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: vision}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 24}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
spec:
  nodeLabels: {example.com/gpu: a100}
  topologyName: hall
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: hall}
spec:
  levels: [{nodeLabel: example.com/rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {example.com/gpu: a100, example.com/rack: rack-1, kubernetes.io/hostname: node-1}
status:
  allocatable: {nvidia.com/gpu: "8", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels: {example.com/gpu: a100, example.com/rack: rack-2, kubernetes.io/hostname: node-2}
status:
  allocatable: {nvidia.com/gpu: "8", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  labels: {example.com/gpu: a100, example.com/rack: rack-3, kubernetes.io/hostname: node-3}
status:
  allocatable: {nvidia.com/gpu: "8", pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: run-1}
spec:
  queueName: vision
  priority: 0
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 4}
status:
  admission:
    clusterQueue: vision
    podSetAssignments:
    - name: main
      count: 1
      flavors: {nvidia.com/gpu: a100}
      resourceUsage: {nvidia.com/gpu: "4"}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel: [{universal: node-1}]
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:00:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:00:00Z"}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: run-2}
spec:
  queueName: vision
  priority: 0
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 4}
status:
  admission:
    clusterQueue: vision
    podSetAssignments:
    - name: main
      count: 1
      flavors: {nvidia.com/gpu: a100}
      resourceUsage: {nvidia.com/gpu: "4"}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel: [{universal: node-2}]
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: run-3}
spec:
  queueName: vision
  priority: 0
  podSets:
  - name: main
    count: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 4}
status:
  admission:
    clusterQueue: vision
    podSetAssignments:
    - name: main
      count: 2
      flavors: {nvidia.com/gpu: a100}
      resourceUsage: {nvidia.com/gpu: "8"}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 2}
          valuesPerLevel: [{universal: node-3}]
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:02:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:02:00Z"}
