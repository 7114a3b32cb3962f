# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  managedBy: example.com/other # not-checked: "JobSet is managed by"
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
