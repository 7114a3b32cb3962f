# check: ok
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  nodeSelector: {pool: a}
  containers:
  - name: main
    image: registry.example/train:1.0
