# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: team
  podSets:
  - name: a
    count: 4
    minCount: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
  - name: b
    count: 4
    minCount: 1  # want: workload-min-count "Only one"
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: b
  annotations:
    kueue.x-k8s.io/elastic-job: "true"
spec:
  queueName: team
  podSets:
  - name: main
    count: 4
    minCount: 1  # want: workload-min-count "elastic"
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
