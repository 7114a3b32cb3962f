# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: a
  labels:
    kueue.x-k8s.io/priority-class: high  # want: priority-class-immutable "cannot be added"
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: b
  labels:
    kueue.x-k8s.io/priority-class: high
spec:
  parallelism: 4
  completions: 4
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: c
  labels:
    kueue.x-k8s.io/priority-class: high
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
