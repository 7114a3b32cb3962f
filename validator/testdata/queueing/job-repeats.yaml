# check: never-admitted complete
# Kueue drops a repeated variable itself, and a port may serve two protocols.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: standard
      resources:
      - {name: cpu, nominalQuota: 16}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: pool}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ports
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
        ports:
        - {name: http, containerPort: 80}
        - {name: metrics, containerPort: 80, protocol: TCP} # want: queued-job-duplicate "port 80/TCP"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: secrets
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  template:
    spec:
      restartPolicy: Never
      imagePullSecrets:
      - name: registry
      - name: registry # want: queued-job-duplicate "image pull secret"
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: aliases
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  template:
    spec:
      restartPolicy: Never
      hostAliases:
      - {ip: 10.0.0.1, hostnames: [a]}
      - {ip: 10.0.0.1, hostnames: [b]} # want: queued-job-duplicate "in one entry"
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sound
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
        resources:
          requests: {cpu: 1}
        env: [{name: A, value: a}, {name: A, value: b}]
        ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]
