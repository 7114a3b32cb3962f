# check: rejected
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  labels:
    run: 7 # want: wrong-type "quotes"
spec:
  suspend: "true" # want: wrong-type "Remove the quotes"
  replicatedJobs:
  - name: worker
    replicas: "2" # want: wrong-type "whole number"
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
              command: python train.py # want: wrong-type "a list"
              args:
              - 0755 # want: wrong-type "0755 as the number 493"
              env:
              - name: DEBUG
                value: on # want: wrong-type "on as a boolean"
