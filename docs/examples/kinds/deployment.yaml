# Deployment admitted a Pod at a time
apiVersion: apps/v1
kind: Deployment
metadata:
  name: serve
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicas: 4
  selector:
    matchLabels:
      app: serve
  template:
    metadata:
      labels:
        app: serve
    spec:
      containers:
      - name: main
        image: registry.example.com/serve:1.0
        resources:
          limits:
            nvidia.com/gpu: 1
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
