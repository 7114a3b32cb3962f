# check: ok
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
        managedBy: example.com/other # not-checked: "Job is managed by"
        template:
          spec:
            containers:
            - name: main
              image: " x"
