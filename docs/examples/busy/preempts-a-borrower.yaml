# A job that takes back quota lent to its cohort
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
  cohortName: lab
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: speech}
spec: {clusterQueue: speech}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: speech}
spec:
  namespaceSelector: {}
  cohortName: lab
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: detect}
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
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:00:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:00:00Z"}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: transcribe}
spec:
  queueName: speech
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
    clusterQueue: speech
    podSetAssignments:
    - name: main
      count: 2
      flavors: {nvidia.com/gpu: a100}
      resourceUsage: {nvidia.com/gpu: "8"}
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:01:00Z"}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: translate}
spec:
  queueName: speech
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
    clusterQueue: speech
    podSetAssignments:
    - name: main
      count: 2
      flavors: {nvidia.com/gpu: a100}
      resourceUsage: {nvidia.com/gpu: "8"}
  conditions:
  - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: "", lastTransitionTime: "2026-01-05T09:02:00Z"}
  - {type: Admitted, status: "True", reason: Admitted, message: "", lastTransitionTime: "2026-01-05T09:02:00Z"}
