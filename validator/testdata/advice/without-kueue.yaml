# check: ok kueue=none
# Without Kueue, no place or spelling of its keys is better than another.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/queue-name: team
    kueue.x-k8s.io/priority-class: high
    kueue.x-k8s.io/queue-nmae: team
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
