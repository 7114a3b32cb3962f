# Sound, and with the fields that training jobs commonly have: a schema is parsed only as far as an input reaches.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: warm-up
  namespace: default
  labels:
    kueue.x-k8s.io/queue-name: queue
  annotations:
    owner: team
spec:
  network:
    enableDNSHostnames: true
  failurePolicy:
    maxRestarts: 1
  successPolicy:
    operator: All
    targetReplicatedJobs: [worker]
  replicatedJobs:
    - name: worker
      replicas: 2
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            metadata:
              labels:
                app: warm-up
              annotations:
                owner: team
            spec:
              restartPolicy: Never
              serviceAccountName: trainer
              nodeSelector:
                pool: gpu
              tolerations:
                - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
              containers:
                - name: main
                  image: busybox
                  imagePullPolicy: IfNotPresent
                  command: [sh, -c]
                  args: ["true"]
                  ports:
                    - containerPort: 8471
                  env:
                    - name: EPOCHS
                      value: "1"
                    - name: RANK
                      valueFrom:
                        fieldRef:
                          fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
                  securityContext:
                    privileged: false
                  resources:
                    requests:
                      cpu: "1"
                    limits:
                      cpu: 1
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: data, mountPath: /data, readOnly: true}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 1Gi}
                - name: data
                  persistentVolumeClaim: {claimName: data}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
    - coveredResources: [cpu]
      flavors:
        - name: standard
          resources:
            - name: cpu
              nominalQuota: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
spec:
  nodeLabels:
    pool: gpu
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: queue
spec:
  clusterQueue: pool
