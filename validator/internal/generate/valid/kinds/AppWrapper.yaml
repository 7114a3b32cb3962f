apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata:
  name: bundle
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: train}
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
              resources: {requests: {cpu: "2"}}
  - podSets: [{path: template, replicas: 1}]
    template:
      apiVersion: v1
      kind: Pod
      metadata: {name: board}
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources: {requests: {cpu: "2"}}
