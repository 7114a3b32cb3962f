# A job that waits while others hold the quota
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
      - {name: nvidia.com/gpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: run-1}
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
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
