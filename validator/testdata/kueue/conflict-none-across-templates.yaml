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
  - name: b
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: "2"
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
              kueue.x-k8s.io/podset-unconstrained-topology: "true"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
