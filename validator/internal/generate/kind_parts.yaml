# Fields that a mutation may graft on the kinds in valid/kinds, besides those of parts.yaml, by the role of the object that gets them.
LeaderWorkerSet.spec:
- {startupPolicy: LeaderReady}
- {replicas: 0}
- {networkConfig: {subdomainPolicy: Shared}}
leaderWorkerTemplate:
- {size: 1}
- {subGroupPolicy: {subGroupSize: 3, subGroupPolicyType: LeaderExcluded}}
- {restartPolicy: None}
TrainJob.spec:
- {suspend: true}
- {managedBy: kueue.x-k8s.io/multikueue}
- {initializer: {model: {storageUri: "hf://example/model"}}}
trainer:
- {env: [{name: PET_NNODES, value: "2"}]}
- {command: [tune, run]}
- {resourcesPerNode: {limits: {cpu: "3"}}}
RayJob.spec:
- {submissionMode: HTTPMode}
- {submissionMode: SidecarMode}
- {clusterSelector: {ray.io/cluster: shared}}
- {ttlSecondsAfterFinished: 60}
- {runtimeEnvYAML: "pip: ["}
- {suspend: true}
RayCluster.spec:
- {enableInTreeAutoscaling: true}
- {suspend: true}
- {gcsFaultToleranceOptions: {redisAddress: "redis:6379"}}
rayClusterSpec:
- {enableInTreeAutoscaling: true}
workerGroupSpecs:
- {numOfHosts: 2}
- {suspend: true}
- {idleTimeoutSeconds: 30}
- {resources: {cpu: "1"}}
Deployment.spec:
- {paused: true}
- {strategy: {type: Recreate}}
- {minReadySeconds: 700}
StatefulSet.spec:
- {ordinals: {start: 5}}
- {updateStrategy: {type: OnDelete}}
CronJob.spec:
- {startingDeadlineSeconds: 60}
- {schedule: "TZ=UTC 0 3 * * *"}
- {schedule: "@hourly"}
runPolicy:
- {suspend: true}
- {managedBy: kueue.x-k8s.io/multikueue}
- {activeDeadlineSeconds: 600}
PyTorchJob.spec:
- {elasticPolicy: {minReplicas: 1, maxReplicas: 4}}
- {nprocPerNode: "2"}
