# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    alpha.jobset.sigs.k8s.io/node-selector: "true"
spec:
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      metadata:
        annotations:
          alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack
      spec:
        parallelism: 2
        completionMode: NonIndexed # want: exclusive-placement-non-indexed "Exclusive placement puts a Job's Pods"
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
