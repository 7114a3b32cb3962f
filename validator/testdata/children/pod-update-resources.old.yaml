apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  tolerations:
  - {key: a, operator: Exists}
  containers:
  - name: main
    image: registry.example/train:1.0
    resources: {limits: {cpu: 1}}
