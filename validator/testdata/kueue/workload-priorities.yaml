# check: rejected gates=PriorityBoost=true
apiVersion: kueue.x-k8s.io/v1beta1
kind: Workload
metadata:
  name: train
spec:
  queueName: team
  priorityClassName: high  # want: workload-priority-invalid
  podSets:
  - name: main
    count: 4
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
spec:
  queueName: team
  priority: 1
  priorityClassRef:
    group: kueue.x-k8s.io
    kind: PriorityClass  # want: workload-priority-invalid
    name: high
  podSets:
  - name: main
    count: 4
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
  name: c
  annotations:
    kueue.x-k8s.io/priority-boost: high  # want: workload-priority-invalid
spec:
  queueName: team
  podSets:
  - name: main
    count: 4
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
  name: d
  annotations:
    kueue.x-k8s.io/priority-boost: "-5"
spec:
  queueName: team
  podSets:
  - name: main
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
