apiVersion: batch/v1
kind: Job
metadata:
  name: a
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
  name: c
  labels:
    kueue.x-k8s.io/priority-class: low
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
