# LeaderWorkerSet admitted a group at a time
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 4
    leaderTemplate:
      spec:
        containers:
        - name: main
          image: registry.example.com/serve-leader:1.0
          resources:
            limits:
              nvidia.com/gpu: 2
    workerTemplate:
      spec:
        containers:
        - name: main
          image: registry.example.com/serve-worker:1.0
          resources:
            limits:
              nvidia.com/gpu: 2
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
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: a100
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a100
