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
          metadata:
            labels:
              app: train
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: zone
                  matchLabelKeys: [app] # want: invalid-value
                  labelSelector:
                    matchLabels: {app: train}
            containers:
            - name: main
              image: registry.example/train:1.0
