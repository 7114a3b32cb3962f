# check: children-fail jobset=v0.10
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
spec:
  coordinator: # want: generated-name-invalid "which has 72 characters; the limit is 63"
    replicatedJob: worker
  replicatedJobs:
  - name: worker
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
