apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  tfReplicaSpecs:
    Chief:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: tensorflow
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
    PS:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: tensorflow
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: tensorflow
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
