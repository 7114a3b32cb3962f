# check: ok gates=PartialAdmission=false
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: team
  podSets:
  - name: a
    count: 4
    minCount: 9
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
