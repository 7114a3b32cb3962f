# check: rejected
apiVersion: batch/v1
kind: Job
metadata:
  name: a
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
        kueue.x-k8s.io/podset-group-name: "7"  # want: podset-group-annotation "cannot be a number"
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
    metadata:
      annotations:
        kueue.x-k8s.io/podset-unconstrained-topology: "true"
        kueue.x-k8s.io/podset-group-name: crew  # want: podset-group-annotation "no level"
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
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
        kueue.x-k8s.io/podset-group-name: crew
        kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname  # want: podset-group-annotation "slices"
        kueue.x-k8s.io/podset-slice-size: "2"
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
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
        kueue.x-k8s.io/podset-group-name: crew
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
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: example.com/rack
        kueue.x-k8s.io/podset-group-name: "-7"
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
