# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: a
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-required-topology: example.com/rack  # want: topology-annotation-misplaced "on the Job template"
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: b
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-required-topology: example.com/rack  # want: topology-annotation-misplaced
          kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: c
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname  # want: topology-annotation-misplaced
          kueue.x-k8s.io/podset-slice-size: "2"  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: d
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-required-topology: example.com/rack  # want: topology-annotation-misplaced "already set there"
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: e
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: f
    replicas: 2
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname  # want: topology-annotation-misplaced
          kueue.x-k8s.io/podset-slice-size: "8"  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: g
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-group-name: crew  # want: topology-annotation-misplaced
          kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 2}]'  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
