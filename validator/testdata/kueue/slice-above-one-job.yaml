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
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
              kueue.x-k8s.io/podset-slice-size: "5"  # want: slice-size-above-count "larger than one Job"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
