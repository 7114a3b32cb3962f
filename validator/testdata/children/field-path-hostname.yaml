# check: children-fail
# A variable cannot read the Pod's hostname field.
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
            containers:
            - name: main
              image: registry.example/train:1.0
              env:
              - name: HOST
                valueFrom:
                  fieldRef:
                    fieldPath: spec.hostname # want: env-source "metadata.name"
