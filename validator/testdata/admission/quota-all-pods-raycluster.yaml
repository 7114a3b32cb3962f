# check: ok
# The Pods are counted as the kind creates them.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 4}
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
    replicas: 2 # want: resource-quota-too-small "3 Pods"
    minReplicas: 2
    maxReplicas: 2
    rayStartParams: {}
    template:
      spec:
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests: {cpu: 2}
