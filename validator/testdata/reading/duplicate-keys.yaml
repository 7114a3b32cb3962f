# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels: {a: x, b: z, a: x} # want: duplicate-key "the same"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    replicas: 2 # want: duplicate-key "line 10 (1)"
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
