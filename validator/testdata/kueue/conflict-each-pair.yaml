# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: a
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-preferred-topology: example.com/block  # want: topology-annotation-conflict "of \"a\" has podset-required-topology and podset-preferred-topology"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: b
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-unconstrained-topology: "true"  # want: topology-annotation-conflict
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: c
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
              kueue.x-k8s.io/podset-unconstrained-topology: "false"  # want: topology-annotation-conflict
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: d
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
              kueue.x-k8s.io/podset-unconstrained-topology: "true"  # want: topology-annotation-conflict
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: e
    replicas: 1
    template:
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
