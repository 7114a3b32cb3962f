# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      metadata:
        labels:
          kueue.x-k8s.io/podset-unconstrained-topology: "true"  # want: topology-annotation-misplaced
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            labels:
              kueue.x-k8s.io/podset-required-topology: rack  # want: topology-annotation-misplaced "as a label"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
