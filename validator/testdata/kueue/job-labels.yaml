# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: a
  labels:
    kueue.x-k8s.io/queue-name: ""  # want: queue-name-invalid "empty"
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: b
  labels:
    kueue.x-k8s.io/queue-name: team a  # want: queue-name-invalid
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources: {requests: {cpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: c
  labels:
    kueue.x-k8s.io/max-exec-time-seconds: "0"  # want: max-exec-time-invalid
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
  name: d
  labels:
    kueue.x-k8s.io/max-exec-time-seconds: 90m  # want: max-exec-time-invalid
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
  name: e
  labels:
    kueue.x-k8s.io/max-exec-time-seconds: "1"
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
    kueue.x-k8s.io/prebuilt-workload-name: My_Workload  # want: prebuilt-workload-name-invalid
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
  labels:
    kueue.x-k8s.io/prebuilt-workload-name: Not_Read
  annotations:
    kueue.x-k8s.io/prebuilt-workload-name: fine
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
