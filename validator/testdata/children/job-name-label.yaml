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
        parallelism: 2
        completions: 2
        template:
          metadata:
            labels:
              job-name: train # want: job-selector "Kubernetes sets the label job-name"
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
