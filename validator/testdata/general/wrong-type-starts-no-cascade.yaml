# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator:
    replicatedJob: worker
    jobIndex: 1
  replicatedJobs:
  - name: worker
    replicas: two # want: wrong-type
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
