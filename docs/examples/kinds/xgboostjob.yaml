# XGBoostJob with a master and workers
apiVersion: kubeflow.org/v1
kind: XGBoostJob
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  xgbReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers:
          - name: xgboost
            image: registry.example/train:1.0
            resources:
              requests:
                cpu: 2
                memory: 4Gi
    Worker:
      replicas: 3
      template:
        spec:
          containers:
          - name: xgboost
            image: registry.example/train:1.0
            resources:
              requests:
                cpu: 2
                memory: 4Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 32
      - name: memory
        nominalQuota: 128Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
