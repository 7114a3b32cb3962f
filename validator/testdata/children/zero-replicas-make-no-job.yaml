# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: spare
    replicas: 0
    template:
      spec:
        parallelism: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
