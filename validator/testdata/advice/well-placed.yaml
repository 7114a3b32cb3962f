# check: ok
# Copies, keys that reach the Pods, and keys of other projects.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: team
    kueue.example.com/queue-name: x
  annotations:
    provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      metadata:
        annotations:
          alpha.jobset.sigs.k8s.io/exclusive-topology: rack
      spec:
        parallelism: 2
        completions: 2
        template:
          metadata:
            labels:
              kueue.x-k8s.io/queue-name: team
              app.kubernetes.io/name: train
              batch.example.k8s.io/priority-class: x
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
