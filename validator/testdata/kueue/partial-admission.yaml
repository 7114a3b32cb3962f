# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: a
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "0"  # want: min-parallelism-invalid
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
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "half"  # want: min-parallelism-invalid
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
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "2"  # want: min-parallelism-invalid "below the 2 Pods"
spec:
  parallelism: 4
  completions: 2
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
  name: d
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "1"  # want: min-parallelism-invalid "nothing to reduce"
spec:
  parallelism: 1
  completions: 1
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
  name: e
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "3"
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
  name: f
  annotations:
    kueue.x-k8s.io/job-completions-equal-parallelism: "true"  # want: equal-completions-invalid "Indexed"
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
  name: g
  annotations:
    kueue.x-k8s.io/job-completions-equal-parallelism: "always"  # want: equal-completions-invalid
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
  name: h
  annotations:
    kueue.x-k8s.io/job-completions-equal-parallelism: "false"
spec:
  parallelism: 4
  completions: 9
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
  name: i
  annotations:
    kueue.x-k8s.io/job-completions-equal-parallelism: "true"
spec:
  parallelism: 4
  completions: 8  # want: equal-completions-invalid
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
