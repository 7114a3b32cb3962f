# Job that can run with fewer Pods
apiVersion: batch/v1
kind: Job
metadata:
  name: sweep
  labels:
    kueue.x-k8s.io/queue-name: vision
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "2"
spec:
  parallelism: 8
  completions: 32
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/sweep:1.0
        resources:
          limits: {nvidia.com/gpu: 1}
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
      - {name: nvidia.com/gpu, nominalQuota: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
