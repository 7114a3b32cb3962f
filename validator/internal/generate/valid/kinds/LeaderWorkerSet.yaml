apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 2
  startupPolicy: LeaderCreated
  rolloutStrategy:
    type: RollingUpdate
    rollingUpdateConfiguration: {maxUnavailable: 1, maxSurge: 0}
  leaderWorkerTemplate:
    size: 4
    restartPolicy: RecreateGroupOnPodRestart
    leaderTemplate:
      metadata: {labels: {app: serve}}
      spec:
        containers:
        - name: leader
          image: registry.example/train:1.0
          resources: {requests: {cpu: "1"}}
    workerTemplate:
      spec:
        containers:
        - name: worker
          image: registry.example/train:1.0
          resources: {requests: {cpu: "2"}, limits: {example.com/gpu: "1"}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: shards
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 1
  networkConfig: {subdomainPolicy: UniquePerReplica}
  leaderWorkerTemplate:
    size: 4
    subGroupPolicy: {subGroupSize: 2}
    workerTemplate:
      spec:
        containers:
        - name: worker
          image: registry.example/train:1.0
          resources: {requests: {cpu: "2"}}
