# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: a
    replicas: 2
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: "3"  # want: slice-size-remainder "2 Pods would never"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: b
    replicas: 3
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: "3"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: c
    replicas: 1
    template:
      spec:
        parallelism: 6
        completions: 6
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}, {"topology": "b", "size": 2}]'  # want: slice-size-remainder
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
