# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJob: Driver
  replicatedJobs:
  - name: Driver # want: child-name-invalid
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    replicas: 2
    dependsOn:
    - name: Driver
      status: Ready
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
