# check: ok
apiVersion: v1
kind: ConfigMap
metadata:
  name: kueue-manager-config
  namespace: kueue-system
data:
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta2
    kind: Configuration
    integrations:
      frameworks: [batch/job, jobset.x-k8s.io/jobset]
    featureGates:
      TopologyAwareScheduling: false
      TASProfileMixed: false
      TASHandleOverlappingFlavors: false
      TASFailedNodeReplacement: false
      TASFailedNodeReplacementFailFast: false
      TASReplaceNodeOnPodTermination: false
      TASReplaceNodeDueToNotReadyOverFixedTime: false
      TASReplaceNodeOnNodeTaints: false
      TASMultiLayerTopology: false
      TASRecomputeAssignmentWithinSchedulingCycle: false
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          metadata:
            annotations:
              kueue.x-k8s.io/podset-required-topology: example.com/rack
              kueue.x-k8s.io/podset-preferred-topology: example.com/block
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
