# check: ok kueue=none
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/max-exec-time-seconds: soon
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      metadata:
        annotations:
          kueue.x-k8s.io/podset-unconstrained-topology: "true"
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
