# check: children-fail
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: driver
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        manualSelector: true # want: job-selector "With manualSelector: true the Job needs"
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        manualSelector: true
        selector: # want: job-selector "The selector \"app=train\" does not match"
          matchLabels: {app: train}
        template:
          spec:
            containers:
            - name: main
              image: registry.example/train:1.0
