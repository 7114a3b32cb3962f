# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  coordinator: # want: unknown-replicated-job "Add replicatedJob, with \"worker\""
    podIndex: 0
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
