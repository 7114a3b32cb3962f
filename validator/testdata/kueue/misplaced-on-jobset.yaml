# check: ok
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/podset-required-topology: example.com/rack  # want: topology-annotation-misplaced "on the JobSet itself"
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          metadata:
            annotations:
              team: vision
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
