apiVersion: kubeflow.org/v1
kind: JAXJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  jaxReplicaSpecs:
    Worker:
      replicas: 3
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: jax
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
