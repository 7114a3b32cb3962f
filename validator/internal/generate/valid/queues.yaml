apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: pool
spec:
  cohortName: all
  namespaceSelector: {matchLabels: {team: vision}, matchExpressions: [{key: tier, operator: NotIn, values: [test]}]}
  queueingStrategy: BestEffortFIFO
  stopPolicy: None
  fairSharing: {weight: "2"}
  flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor, preference: BorrowingOverPreemption}
  preemption: {reclaimWithinCohort: Any, withinClusterQueue: LowerPriority, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 100}}
  admissionChecksStrategy: {admissionChecks: [{name: provision, onFlavors: [spot]}]}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - {name: standard, resources: [{name: cpu, nominalQuota: 16, borrowingLimit: 4, lendingLimit: 8}, {name: memory, nominalQuota: 64Gi}]}
    - {name: spot, resources: [{name: cpu, nominalQuota: "32"}, {name: memory, nominalQuota: 128Gi}]}
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: gpu, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: older
spec:
  cohort: all
  namespaceSelector: {}
  queueingStrategy: StrictFIFO
  admissionChecks: [provision]
  admissionScope: {admissionMode: UsageBasedAdmissionFairSharing}
  flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}
  preemption: {reclaimWithinCohort: Never, withinClusterQueue: LowerOrNewerEqualPriority}
  resourceGroups:
  - coveredResources: [cpu, pods]
    flavors: [{name: standard, resources: [{name: cpu, nominalQuota: 500m, lendingLimit: 250m}, {name: pods, nominalQuota: 10}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: all
spec:
  parentName: company
  fairSharing: {weight: 500m}
  resourceGroups:
  - coveredResources: [cpu]
    flavors: [{name: standard, resources: [{name: cpu, nominalQuota: "8", borrowingLimit: "2", lendingLimit: "4"}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: team
spec: {clusterQueue: pool, stopPolicy: Hold, fairSharing: {weight: 1}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: spot
spec:
  nodeLabels: {example.com/pool: spot}
  nodeTaints: [{key: example.com/spot, value: "true", effect: NoSchedule}]
  tolerations: [{key: example.com/spot, operator: Equal, value: "true", effect: NoSchedule}]
  topologyName: hall
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: hall
spec:
  levels: [{nodeLabel: example.com/block}, {nodeLabel: example.com/rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  name: high
value: 1000
description: Urgent work
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: provision
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: scale-up}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata:
  name: scale-up
spec:
  provisioningClassName: check-capacity.autoscaling.x-k8s.io
  parameters: {ValidUntilSeconds: "60"}
  managedResources: [nvidia.com/gpu]
  podSetMergePolicy: IdenticalPodTemplates
  retryStrategy: {backoffLimitCount: 2, backoffBaseSeconds: 60, backoffMaxSeconds: 1800}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueConfig
metadata:
  name: fleet
spec: {clusters: [east, west]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueCluster
metadata:
  name: east
spec: {clusterSource: {kubeConfig: {locationType: Secret, location: east}}}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: MultiKueueCluster
metadata:
  name: west
spec: {kubeConfig: {locationType: Secret, location: west}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: direct
spec:
  queueName: team
  active: true
  priority: 1000
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: high}
  maximumExecutionTimeSeconds: 600
  podSets:
  - name: driver
    count: 1
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: "registry.example/driver:1.0"}]}}
  - name: worker
    count: 4
    minCount: 2
    topologyRequest: {required: example.com/rack}
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: "registry.example/train:1.0", resources: {requests: {cpu: "1"}}}]}}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: Workload
metadata:
  name: earlier
spec:
  queueName: team
  priority: 10
  priorityClassName: low
  priorityClassSource: scheduling.k8s.io/priorityclass
  podSets:
  - name: main
    count: 2
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: "registry.example/train:1.0", resources: {limits: {memory: 1Gi}}}]}}
