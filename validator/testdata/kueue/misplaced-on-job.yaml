# check: ok
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/podset-unconstrained-topology: "true"  # want: topology-annotation-misplaced "Move it to spec.template.metadata.annotations"
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
