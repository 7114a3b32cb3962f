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
            resources:
              limits:
                cpu: 1 # want: request-above-limit "The Pod's cpu limit (1) is below the"
                memory: 1Gi
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 2
                  memory: 1Gi
                limits:
                  memory: 2Gi # want: invalid-value
