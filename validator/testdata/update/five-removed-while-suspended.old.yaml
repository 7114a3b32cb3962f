apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  suspend: true
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        parallelism: 2
        completions: 2
        completionMode: Indexed
        template:
          metadata:
            labels:
              a: b
            annotations:
              a: b
          spec:
            restartPolicy: OnFailure
            nodeSelector:
              disk: ssd
            tolerations:
            - operator: Exists
            schedulingGates:
            - name: example.com/wait
            containers:
            - name: main
              image: registry.example/train:1.0
