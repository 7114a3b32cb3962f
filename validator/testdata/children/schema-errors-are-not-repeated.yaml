# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: empty # want: required-field
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              volumeMounts:
              - name: data # want: required-field
              ports:
              - name: http # want: required-field
            - name: main # want: duplicate-entry
              image: registry.example/train:1.0
            volumes:
            - name: data
            - name: data # want: duplicate-entry
