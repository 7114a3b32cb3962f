# check: ok
# The server takes two LimitRanges in any order.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    default: {cpu: 1}
---
apiVersion: v1
kind: LimitRange
metadata:
  name: larger
spec:
  limits:
  - type: Container
    default: {cpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 2} # want: limit-range-refusal "only when"
