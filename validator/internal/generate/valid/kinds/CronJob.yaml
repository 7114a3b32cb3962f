apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: "0 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels: {kueue.x-k8s.io/queue-name: team}
    spec:
      parallelism: 3
      completions: 3
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: registry.example/train:1.0
            resources: {requests: {cpu: "2"}}
