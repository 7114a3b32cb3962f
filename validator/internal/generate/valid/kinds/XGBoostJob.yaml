apiVersion: kubeflow.org/v1
kind: XGBoostJob
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  xgbReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: xgboost
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
          - name: xgboost
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
