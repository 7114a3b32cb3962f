apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  paddleReplicaSpecs:
    Worker:
      replicas: 3
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: paddle
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
