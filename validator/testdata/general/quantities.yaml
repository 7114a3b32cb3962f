# check: rejected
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
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 2 cores # want: invalid-quantity "Did you mean 2?"
                  memory: 4 GiB # want: invalid-quantity "4Gi"
                  ephemeral-storage: lots # want: invalid-quantity "500m"
