# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 4
  completions: 4
  suspend: true
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: topology-annotation-conflict
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
