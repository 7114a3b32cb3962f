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
        parallelism: 4 # want: replicated-jobs-immutable "ElasticJobSet"
        completions: 4 # want: replicated-jobs-immutable
        completionMode: Indexed
        template:
          spec:
            restartPolicy: OnFailure
            containers:
            - name: main
              image: registry.example/train:1.0
