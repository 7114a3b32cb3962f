# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 3 # want: replicated-jobs-immutable "replicas cannot change (was 2)"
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
              image: registry.example/train:2.0 # want: replicated-jobs-immutable "was \"registry.example/train:1.0\"), even while suspended"
              env:
              - name: RATE
                value: "2" # want: replicated-jobs-immutable "env[0].value cannot change (was \"1\")"
