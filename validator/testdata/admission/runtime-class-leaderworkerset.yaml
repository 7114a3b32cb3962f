# check: children-fail complete
# The class is looked up for the Pods of any kind.
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        runtimeClassName: kata # want: runtime-class-missing "does not exist"
        containers:
        - name: main
          image: registry.example/train:1.0
