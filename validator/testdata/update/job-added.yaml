# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: a
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        completionMode: Indexed
        template:
          spec:
            restartPolicy: OnFailure
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: b # want: replicated-jobs-immutable "cannot be added"
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        completionMode: Indexed
        template:
          spec:
            restartPolicy: OnFailure
            containers:
            - name: main
              image: registry.example/train:1.0
