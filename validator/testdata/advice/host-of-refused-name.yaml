# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: llama-3.1 # want: child-name-invalid
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - {name: MASTER_ADDR, value: train-worker-0-0.train}
