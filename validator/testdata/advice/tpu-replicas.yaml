# check: ok
# Replicas add up only where each Job is one Pod, and Jobs may share a slice.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: halves
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-topology: 4x4 # want: tpu-topology-mismatch "asks for 8"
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
  name: exclusive
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-topology: 4x4 # want: tpu-topology-mismatch "asks for 8"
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
  name: exclusive-pods
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
spec:
  replicatedJobs:
  - name: worker
    replicas: 4
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-topology: 4x4 # want: tpu-topology-mismatch "asks for 4"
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
  name: pods
spec:
  replicatedJobs:
  - name: worker
    replicas: 4
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            nodeSelector:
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
  name: per-node
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: kubernetes.io/hostname
spec:
  replicatedJobs:
  - name: worker
    replicas: 4
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            nodeSelector:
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
  name: whole
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            nodeSelector:
              cloud.google.com/gke-tpu-topology: 4x4
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                limits:
                  google.com/tpu: 4
