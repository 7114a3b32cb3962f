apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  suspend: true
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        completionMode: Indexed
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
