# check: rejected
# So many places have a name that a far one is not offered.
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
        podFailurePolicy:
          rules:
          - name: fatal # want: unknown-field "Its fields are"
            action: FailJob
            onExitCodes:
              operator: In
              values: [2]
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
