apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: small
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            containers:
            - {name: main, image: "registry.example/train:1.0", resources: {requests: {cpu: "1"}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: policies
  labels: {team: vision}
  annotations: {owner: vision}
spec:
  suspend: false
  ttlSecondsAfterFinished: 600
  network: {enableDNSHostnames: true, subdomain: policies-net, publishNotReadyAddresses: true}
  coordinator: {replicatedJob: driver, jobIndex: 0, podIndex: 0}
  successPolicy: {operator: All, targetReplicatedJobs: [driver]}
  startupPolicy: {startupPolicyOrder: AnyOrder}
  failurePolicy:
    maxRestarts: 3
    restartStrategy: Recreate
    rules:
    - {name: giveUp, action: FailJobSet, onJobFailureReasons: [PodFailurePolicy], targetReplicatedJobs: [driver]}
    - {name: again, action: RestartJobSetAndIgnoreMaxRestarts, onJobFailureMessagePatterns: ["exit code 4.*"]}
  replicatedJobs:
  - name: driver
    groupName: control
    replicas: 1
    template:
      spec:
        completionMode: Indexed
        parallelism: 1
        completions: 1
        backoffLimit: 0
        podFailurePolicy:
          rules:
          - {action: FailJob, onExitCodes: {containerName: main, operator: In, values: [1, 42]}}
          - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
        template:
          spec:
            restartPolicy: Never
            containers: [{name: main, image: "registry.example/driver:1.0"}]
  - name: worker
    replicas: 2
    dependsOn: [{name: driver, status: Ready}]
    template:
      spec:
        completionMode: Indexed
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: OnFailure
            containers: [{name: main, image: "registry.example/train:1.0"}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: containers
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      metadata: {labels: {tier: batch}}
      spec:
        completionMode: Indexed
        parallelism: 1
        completions: 1
        activeDeadlineSeconds: 3600
        template:
          metadata: {labels: {app: train}, annotations: {example.com/note: first}}
          spec:
            restartPolicy: Never
            serviceAccountName: trainer
            terminationGracePeriodSeconds: 30
            dnsPolicy: ClusterFirst
            securityContext: {runAsUser: 1000, fsGroup: 2000, seccompProfile: {type: RuntimeDefault}}
            initContainers:
            - {name: fetch, image: "registry.example/fetch:1.0", command: [sh, -c, fetch]}
            - {name: proxy, image: "registry.example/proxy:1.0", restartPolicy: Always, startupProbe: {tcpSocket: {port: 8080}}}
            containers:
            - name: main
              image: registry.example/train:1.0
              imagePullPolicy: IfNotPresent
              ports: [{name: rendezvous, containerPort: 29500, protocol: TCP}]
              env:
              - {name: EPOCHS, value: "10"}
              - {name: RANK, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}}
              - {name: TOKEN, valueFrom: {secretKeyRef: {name: tokens, key: hub}}}
              envFrom: [{configMapRef: {name: settings}}]
              resources:
                requests: {cpu: 500m, memory: 1Gi, nvidia.com/gpu: 1}
                limits: {cpu: "2", memory: 1Gi, nvidia.com/gpu: 1}
              livenessProbe: {httpGet: {path: /health, port: rendezvous}, periodSeconds: 10, successThreshold: 1}
              securityContext: {privileged: false, allowPrivilegeEscalation: false, capabilities: {add: [IPC_LOCK]}}
              volumeMounts: [{name: shm, mountPath: /dev/shm}, {name: config, mountPath: /etc/train, readOnly: true, subPath: train}]
            volumes:
            - {name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
            - {name: config, configMap: {name: settings, defaultMode: 420, items: [{key: train, path: train}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: placed
  labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/max-exec-time-seconds: "600"}
spec:
  suspend: true
  replicatedJobs:
  - name: worker
    replicas: 2
    template:
      spec:
        completionMode: Indexed
        parallelism: 2
        completions: 2
        template:
          metadata:
            labels: {app: train}
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/block
              kueue.x-k8s.io/podset-slice-required-topology: example.com/rack
              kueue.x-k8s.io/podset-slice-size: "2"
          spec:
            restartPolicy: OnFailure
            nodeSelector: {example.com/pool: fast}
            schedulingGates: [{name: example.com/ready}]
            tolerations: [{key: example.com/spot, operator: Equal, value: "true", effect: NoSchedule}]
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms: [{matchExpressions: [{key: example.com/zone, operator: In, values: [east]}]}]
            topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: example.com/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: train}}}
            containers: [{name: main, image: "registry.example/train:1.0", resources: {limits: {cpu: "4"}}}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: grouped
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  startupPolicy: {startupPolicyOrder: InOrder}
  successPolicy: {operator: Any}
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        completionMode: Indexed
        template:
          metadata:
            annotations: {kueue.x-k8s.io/podset-preferred-topology: example.com/rack, kueue.x-k8s.io/podset-group-name: together}
          spec:
            restartPolicy: Never
            containers: [{name: main, image: "registry.example/leader:1.0"}]
  - name: worker
    replicas: 1
    template:
      spec:
        completionMode: Indexed
        parallelism: 3
        completions: 3
        template:
          metadata:
            annotations: {kueue.x-k8s.io/podset-preferred-topology: example.com/rack, kueue.x-k8s.io/podset-group-name: together}
          spec:
            restartPolicy: Never
            containers: [{name: main, image: "registry.example/train:1.0"}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: exclusive
  annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack}
spec:
  volumeClaimPolicies:
  - retentionPolicy: {whenDeleted: Retain}
    templates:
    - metadata: {name: data, labels: {kept: "yes"}}
      spec:
        accessModes: [ReadWriteMany]
        storageClassName: shared
        volumeMode: Filesystem
        resources: {requests: {storage: 10Gi}}
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        completionMode: Indexed
        parallelism: 2
        completions: 2
        backoffLimitPerIndex: 1
        maxFailedIndexes: 1
        successPolicy: {rules: [{succeededIndexes: "0-1", succeededCount: 1}]}
        template:
          spec:
            restartPolicy: Never
            hostNetwork: true
            dnsPolicy: ClusterFirstWithHostNet
            containers:
            - name: main
              image: registry.example/train:1.0
              ports: [{containerPort: 8471, hostPort: 8471}]
              volumeMounts: [{name: data, mountPath: /data}]
