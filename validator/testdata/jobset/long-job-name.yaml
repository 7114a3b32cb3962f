# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww # want: child-name-too-long "65 characters"
    replicas: 11
    template:
      spec:
        parallelism: 11
        completions: 11
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
