apiVersion: v1
kind: Pod
metadata:
  name: train
spec:
  schedulingGates:
  - name: example.com/wait
  containers:
  - name: main
    image: registry.example/train:1.0
