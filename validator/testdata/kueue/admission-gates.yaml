# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: a
  annotations:
    kueue.x-k8s.io/admission-gated-by: "example.com/a,"  # want: admission-gates-invalid "empty entry"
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
    kueue.x-k8s.io/admission-gated-by: "example.com/a, example.com/a"  # want: admission-gates-invalid "twice"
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
    kueue.x-k8s.io/admission-gated-by: "example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"  # want: admission-gates-invalid "64 characters"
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
  annotations:
    kueue.x-k8s.io/admission-gated-by: "example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa , example.com/b"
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
  annotations:
    kueue.x-k8s.io/admission-gated-by: ""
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
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/admission-gated-by: "budget"  # want: admission-gates-invalid
spec:
  queueName: team
  podSets:
  - name: main
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
