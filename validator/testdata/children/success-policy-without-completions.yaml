# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2 # want: completions-missing "JobSet makes this an Indexed Job, which"
        successPolicy:
          rules:
          - succeededIndexes: "0"
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
