# check: rejected
  apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet # want: unread-text "indented less"
metadata:
  name: t-a
spec:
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
