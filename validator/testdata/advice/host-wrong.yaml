# check: ok
# Each way to miss a host.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: renamed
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: old-worker-0-0.old # want: pod-hostname-unknown "renamed-worker-0-0.renamed"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: role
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: role-master-0-0.role:29500 # want: pod-hostname-unknown "role-worker-0-0.role"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: one-index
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: one-index-worker-0.one-index # want: pod-hostname-unknown "one-index-worker-0-0.one-index"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: job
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: job-worker-1-0.job # want: pod-hostname-unknown "has 1 Job"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: pod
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: pod-worker-0-2.pod # want: pod-hostname-unknown "has 2 Pods"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: sub
spec:
  network: {subdomain: net}
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: sub-worker-0-0.sub # want: pod-hostname-unknown "sub-worker-0-0.net"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: bare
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: bare-worker-0-0 # want: pod-hostname-unknown "only under the subdomain"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: space
  namespace: vision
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: space-worker-0-0.space.default.svc.cluster.local # want: pod-hostname-unknown "space-worker-0-0.space.vision.svc.cluster.local"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: quiet
spec:
  network: {enableDNSHostnames: false}
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: quiet-worker-0-0.quiet # want: pod-hostname-unknown "enableDNSHostnames"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: plain
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        completionMode: NonIndexed
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: plain-worker-0-0.plain # want: pod-hostname-unknown "not Indexed"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  generateName: made-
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: MASTER_ADDR
                value: made-worker-0-0.made # want: pod-hostname-unknown "its name is generated"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: script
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
            containers:
            - name: main
              image: registry.example/train:1.0
              args:
              - --rdzv-endpoint=old-worker-0-0.old:29500 # want: pod-hostname-unknown "script-worker-0-0.script"
