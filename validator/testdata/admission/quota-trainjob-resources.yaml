# check: children-fail
# The TrainJob's resources replace the runtime's.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
spec:
  hard: {requests.cpu: 4}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: plain
spec:
  mlPolicy: {numNodes: 1}
  template:
    spec:
      replicatedJobs:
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
                  resources:
                    requests: {cpu: 1}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tune
spec:
  runtimeRef: {name: plain}
  trainer:
    numNodes: 2
    resourcesPerNode:
      requests: {cpu: 8} # want: resource-quota-exceeded "takes 8"
