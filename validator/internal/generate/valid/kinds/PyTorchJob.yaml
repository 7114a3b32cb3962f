apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: pytorch
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: pytorch
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
