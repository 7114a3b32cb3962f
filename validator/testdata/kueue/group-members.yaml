# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: a
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-group-name: crew  # want: podset-group-members "Only"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: b
spec:
  replicatedJobs:
  - name: x
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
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
  - name: w
    replicas: 1
    template:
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
  - name: z
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-group-name: crew  # want: podset-group-members "has 3"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: c
spec:
  replicatedJobs:
  - name: x
    replicas: 2
    template:
      spec:
        parallelism: 1
        completions: 1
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
  - name: z
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-group-name: crew  # want: podset-group-members "leader of one Pod"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: d
spec:
  replicatedJobs:
  - name: x
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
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
  - name: z
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: example.com/rack  # want: podset-group-members
              kueue.x-k8s.io/podset-group-name: crew
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: e
spec:
  replicatedJobs:
  - name: x
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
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
  - name: z
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/block  # want: podset-group-members
              kueue.x-k8s.io/podset-group-name: crew
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: f
spec:
  replicatedJobs:
  - name: x
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 1
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
              kueue.x-k8s.io/podset-group-name: crew
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: z
    replicas: 2
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
              kueue.x-k8s.io/podset-group-name: crew
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
