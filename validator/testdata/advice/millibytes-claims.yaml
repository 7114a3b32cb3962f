# check: ok
# The size of a claim, in both kinds of template.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: policy
spec:
  volumeClaimPolicies:
  - templates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 100m # want: memory-in-millibytes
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
              volumeMounts:
              - name: data
                mountPath: /data
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: ephemeral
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
            volumes:
            - name: data
              ephemeral:
                volumeClaimTemplate:
                  spec:
                    accessModes: [ReadWriteOnce]
                    resources:
                      requests:
                        storage: 100m # want: memory-in-millibytes
            containers:
            - name: main
              image: registry.example/train:1.0
