# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        completionMode: Indexed
        template: # want: replicated-jobs-immutable "and 2 other fields"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
