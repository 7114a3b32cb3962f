# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # want: generated-name-invalid "which has 64 characters; the limit is 63"
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
