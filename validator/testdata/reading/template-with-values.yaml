# check: ok set=N=2 set=NAME=train
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: $NAME-a
spec:
  replicatedJobs:
  - name: worker
    replicas: ${N}
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
