# check: ok kueue=v0.17
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: train
spec:
  queueName: team
  podSets:
  - name: a
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: -1
  - name: b
    count: 4
    template:
      metadata:
        labels:
          team: a b
        annotations:
          a b: c
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
  - name: c
    count: 4
    topologyRequest:
      podSetSliceSize: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
  - name: d
    count: 4
    topologyRequest:
      podSetSliceRequiredTopology: rack
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
  - name: e
    count: 4
    topologyRequest:
      podSetSliceRequiredTopology: rack
      podSetSliceSize: 0
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
  - name: f
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            limits:
              pods: 1
  - name: g
    count: 4
    topologyRequest:
      subGroupCount: -1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: registry.example/train:1.0
          resources:
            requests:
              cpu: 1
