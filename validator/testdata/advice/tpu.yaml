# check: ok
# Slices that are filled, and slices that are not.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: few
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 2x2x4 # want: tpu-topology-mismatch "16 chips, but each Job asks for 8"
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: many
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 8
        completions: 8
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4 # want: tpu-topology-mismatch "completions to 4"
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: odd
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4 # want: tpu-topology-mismatch "Choose another topology"
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 3
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: on-demand
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 16
        completions: 16
        template:
          metadata:
            annotations:
              cloud.google.com/gke-tpu-slice-topology: 4x4x8 # want: tpu-topology-mismatch "128 chips"
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4x4
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
        cloud.google.com/gke-tpu-topology: 2x4 # want: tpu-topology-mismatch "1 Pod x 4"
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          limits:
            google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: slices
spec:
  replicatedJobs:
  - name: worker
    replicas: 3
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: single-host
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 5
        completions: 5
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 2x2
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: together
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 3
        completions: 3
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: no-chips
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
              cloud.google.com/gke-tpu-topology: 4x4
            containers:
            - name: main
              image: registry.example/train:1.0
