# check: children-fail
# Only the workers fall short.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: ray
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests: {cpu: 1}
  workerGroupSpecs:
  - groupName: workers
    replicas: 2
    minReplicas: 2
    maxReplicas: 2
    rayStartParams: {}
    template:
      spec:
        hostIPC: true # want: pod-security-refusal "hostIPC"
        containers:
        - name: main
          image: registry.example/train:1.0
