# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJob: worker
    podIndex: 1 # want: coordinator-target "use 0"
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
