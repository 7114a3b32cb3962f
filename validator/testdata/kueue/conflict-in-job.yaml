# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
        kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: topology-annotation-conflict "The Pod template has"
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
