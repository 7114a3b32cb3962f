# check: rejected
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
            nodeSelector: # want: wrong-type "Remove the"
            - disk: ssd
            containers:
            - name: main
              image: registry.example/train:1.0
              resources: # want: wrong-type
              - limits:
                  cpu: 1
