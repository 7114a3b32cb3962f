apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: tune
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  entrypoint: python run.py
  shutdownAfterJobFinishes: true
  submissionMode: K8sJobMode
  backoffLimit: 1
  rayClusterSpec:
    rayVersion: 2.52.0
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
          - name: head
            image: registry.example/train:1.0
            resources: {requests: {cpu: "1"}}
    workerGroupSpecs:
    - groupName: small
      replicas: 2
      minReplicas: 1
      maxReplicas: 4
      numOfHosts: 1
      rayStartParams: {}
      template:
        spec:
          containers:
          - name: worker
            image: registry.example/train:1.0
            resources: {requests: {cpu: "3"}, limits: {example.com/gpu: "1"}}
