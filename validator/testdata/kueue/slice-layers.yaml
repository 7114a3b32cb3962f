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
              kueue.x-k8s.io/podset-slice-required-topology-constraints: rack  # want: slice-constraints-invalid "not a JSON list"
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
              kueue.x-k8s.io/podset-slice-required-topology-constraints: "[]"  # want: slice-constraints-invalid "0 layers"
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
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}, {"topology": "b", "size": 2}, {"topology": "c", "size": 1}, {"topology": "d", "size": 1}]'  # want: slice-constraints-invalid "4 layers"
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
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}, {"topology": "a", "size": 2}]'  # want: slice-constraints-invalid "both use"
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
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}, {"topology": "b", "size": 0}]'  # want: slice-constraints-invalid "layer 2 is 0"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: f
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "", "size": 4}]'  # want: slice-constraints-invalid
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: g
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": "4"}]'  # want: slice-constraints-invalid
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: h
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname  # want: slice-constraints-invalid "cannot stand beside"
              kueue.x-k8s.io/podset-slice-size: "2"
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}]'
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: i
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}, {"topology": "b", "size": 2}, {"topology": "c", "size": 2}]'
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
