apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch
spec:
  mlPolicy: {numNodes: 1, torch: {}}
  template:
    spec:
      replicatedJobs:
      - name: dataset-initializer
        template:
          metadata:
            labels: {trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer}
          spec:
            template:
              spec:
                containers:
                - name: dataset-initializer
                  image: registry.example/train:1.0
                  resources: {requests: {cpu: "1"}}
      - name: node
        template:
          metadata:
            labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}
          spec:
            template:
              spec:
                containers:
                - name: node
                  image: registry.example/train:1.0
                  resources: {requests: {cpu: "1"}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tune
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runtimeRef: {name: torch}
  initializer:
    dataset: {storageUri: "hf://example/data"}
  trainer:
    numNodes: 3
    numProcPerNode: 2
    image: registry.example/tune:1.0
    env: [{name: EPOCHS, value: "3"}]
    resourcesPerNode: {requests: {cpu: "2"}, limits: {example.com/gpu: "1"}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata:
  name: mpi
spec:
  mlPolicy:
    numNodes: 1
    mpi: {mpiImplementation: OpenMPI, runLauncherAsNode: true}
  template:
    spec:
      replicatedJobs:
      - name: launcher
        template:
          metadata:
            labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}
          spec:
            template:
              spec:
                containers:
                - name: node
                  image: registry.example/train:1.0
                  resources: {requests: {cpu: "2"}}
      - name: node
        template:
          spec:
            template:
              spec:
                containers:
                - name: node
                  image: registry.example/train:1.0
                  resources: {requests: {cpu: "2"}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: solve
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runtimeRef: {name: mpi, kind: TrainingRuntime}
  trainer: {numNodes: 4}
