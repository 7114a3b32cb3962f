# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        completionMode: Indexed
        template:
          spec:
            restartPolicy: Never
            containers: # want: replicated-jobs-immutable "cannot gain or lose items (had 1 item)"
            - name: main
              image: registry.example/train:1.0
            - name: logs
              image: registry.example/logs:1.0
