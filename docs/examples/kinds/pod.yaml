# Pod group admitted together
apiVersion: v1
kind: Pod
metadata:
  name: driver
  labels:
    kueue.x-k8s.io/pod-group-name: ring
    kueue.x-k8s.io/queue-name: team
  annotations:
    kueue.x-k8s.io/pod-group-total-count: "3"
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      limits:
        nvidia.com/gpu: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: worker-0
  labels:
    kueue.x-k8s.io/pod-group-name: ring
    kueue.x-k8s.io/queue-name: team
  annotations:
    kueue.x-k8s.io/pod-group-total-count: "3"
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      limits:
        nvidia.com/gpu: 4
---
apiVersion: v1
kind: Pod
metadata:
  name: worker-1
  labels:
    kueue.x-k8s.io/pod-group-name: ring
    kueue.x-k8s.io/queue-name: team
  annotations:
    kueue.x-k8s.io/pod-group-total-count: "3"
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: registry.example/train:1.0
    resources:
      limits:
        nvidia.com/gpu: 4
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
