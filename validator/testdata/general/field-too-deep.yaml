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
            backoffLimit: 0 # want: unknown-field "belongs in the Job spec, under spec.replicatedJobs[0].template.spec."
            containers:
            - name: main
              image: registry.example/train:1.0
