# check: rejected kueue=v0.17
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "a", "size": 4}]'  # want: slice-constraints-invalid "TASMultiLayerTopology"
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
