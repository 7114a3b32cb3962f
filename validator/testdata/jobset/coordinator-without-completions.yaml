# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJob: worker
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec: # want: coordinator-target "completions: 2"
        parallelism: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
