# check: ok kueue=v0.18
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
  namespace: kube-system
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
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
