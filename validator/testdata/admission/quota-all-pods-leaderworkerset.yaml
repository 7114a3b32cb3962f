# check: ok
# The Pods are counted as the kind creates them.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 4}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
spec:
  replicas: 2 # want: resource-quota-too-small "4 Pods"
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests: {cpu: 2}
