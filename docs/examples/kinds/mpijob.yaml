# MPIJob with a launcher and workers
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  slotsPerWorker: 1
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
          - name: launcher
            image: registry.example/train:1.0
            command: [mpirun, python, train.py]
            resources:
              requests:
                cpu: 2
                memory: 4Gi
    Worker:
      replicas: 4
      template:
        spec:
          containers:
          - name: worker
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
