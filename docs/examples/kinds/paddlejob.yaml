# PaddleJob with GPU workers
apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  paddleReplicaSpecs:
    Worker:
      replicas: 4
      template:
        spec:
          containers:
          - name: paddle
            image: registry.example/train:1.0
            resources:
              requests:
                cpu: 4
                memory: 16Gi
              limits:
                nvidia.com/gpu: 1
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
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: standard
      resources:
      - name: cpu
        nominalQuota: 32
      - name: memory
        nominalQuota: 128Gi
      - name: nvidia.com/gpu
        nominalQuota: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec:
  clusterQueue: pool
