# check: ok
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{},"labels":{"app":"a"},"name":"train","namespace":"default"},"spec":{"containers":[{"image":"registry.example/train:1.0","name":"main","ports":[{"containerPort":80}],"resources":{"limits":{"cpu":1}}}],"restartPolicy":"Never","tolerations":[{"key":"a","operator":"Exists"}],"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"a":"b"}},"matchLabelKeys":["app"],"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]}}
  creationTimestamp: "2026-12-25T13:46:53Z"
  generation: 1
  labels:
    app: a
  name: train
  namespace: default
  uid: 53271885-f6c0-49b3-9259-b783eee81905
spec:
  containers:
  - image: registry.example/train:1.0
    imagePullPolicy: IfNotPresent
    name: main
    ports:
    - containerPort: 80
      protocol: TCP
    resources:
      limits:
        cpu: "1"
      requests:
        cpu: "1"
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
  tolerations:
  - key: a
    operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  topologySpreadConstraints:
  - labelSelector:
      matchExpressions: # not-checked: "old file does not show"
      - key: app
        operator: In
        values:
        - a
      matchLabels:
        a: b
    matchLabelKeys:
    - app
    maxSkew: 1
    topologyKey: zone
    whenUnsatisfiable: DoNotSchedule
status:
  phase: Pending
  qosClass: Burstable
