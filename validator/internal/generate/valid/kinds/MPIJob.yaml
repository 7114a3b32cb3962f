apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  slotsPerWorker: 2
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: mpi
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: mpi
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
