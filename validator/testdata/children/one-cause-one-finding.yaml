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
        completions: -1 # want: invalid-value
        backoffLimitPerIndex: 1
        maxFailedIndexes: 1
        template:
          spec:
            tolerations:
            - key: a
              effect: NoExcute # want: unsupported-value
              tolerationSeconds: 5
            containers:
            - name: main
              image: registry.example/train:1.0
              resources:
                requests:
                  cpu: 1
                limits:
                  cpu: -1 # want: invalid-value
                claims:
                - name: gpu # want: pod-field-conflict "The Pod has no resource claim named"
