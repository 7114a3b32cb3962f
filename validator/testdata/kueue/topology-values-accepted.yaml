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
              kueue.x-k8s.io/podset-unconstrained-topology: "1"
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
              kueue.x-k8s.io/podset-unconstrained-topology: "False"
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
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: "+02"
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
              kueue.x-k8s.io/podset-required-topology: Rack_1
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
