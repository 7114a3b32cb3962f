# check: ok
apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  tolerations:
  - {key: a, operator: Exists}
  containers:
  - name: main
    image: registry.example/train:2
