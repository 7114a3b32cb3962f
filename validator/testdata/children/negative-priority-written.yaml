# check: children-fail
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
        parallelism: 2
        completions: 2
        template:
          spec:
            priorityClassName: spare
            priority: -10 # want: pod-priority-negative "These Pods have priority -10"
            containers:
            - name: main
              image: registry.example/train:1.0
