# Fields that a mutation may graft on, besides those of the valid manifests, by the role of the object that takes them.
annotations:
- {kueue.x-k8s.io/podset-required-topology: example.com/rack}
- {kueue.x-k8s.io/podset-preferred-topology: example.com/block}
- {kueue.x-k8s.io/podset-unconstrained-topology: "false"}
- {kueue.x-k8s.io/podset-slice-size: "3"}
- {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology":"example.com/block","size":2},{"topology":"example.com/rack","size":1}]'}
- {kueue.x-k8s.io/podset-group-name: "7"}
- {kueue.x-k8s.io/pod-index-offset: "1"}
- {kueue.x-k8s.io/elastic-job: "true"}
- {kueue.x-k8s.io/admission-gated-by: example.com/budget}
- {kueue.x-k8s.io/job-min-parallelism: "3"}
- {alpha.jobset.sigs.k8s.io/node-selector: "true"}
- {controller.kubernetes.io/pod-deletion-cost: "10"}
labels:
- {kueue.x-k8s.io/queue-name: other}
- {kueue.x-k8s.io/priority-class: low}
- {kueue.x-k8s.io/prebuilt-workload-name: ready-made}
- {batch.kubernetes.io/job-name: mine}
metadata:
- {namespace: kube-system}
- {namespace: team}
- {generateName: made-}
- {finalizers: [example.com/keep]}
- {annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack, kueue.x-k8s.io/podset-preferred-topology: example.com/block}}
JobSet.spec:
- {managedBy: kueue.x-k8s.io/multikueue}
- {managedBy: jobset.sigs.k8s.io/jobset-controller}
- {network: {enableDNSHostnames: false}}
- {coordinator: {replicatedJob: worker, jobIndex: 1, podIndex: 1}}
failurePolicy:
- {restartStrategy: InPlaceRestart}
- {restartStrategy: BlockingRecreate}
- {rules: [{action: RestartJob}]}
- {rules: [{action: RestartJobSet}, {name: failurePolicyRule0, action: FailJobSet}]}
replicatedJobs:
- {dependsOn: [{name: worker, status: Complete}]}
- {dependsOn: [{name: leader, status: Ready}]}
job.spec:
- {manualSelector: true}
- {selector: {matchLabels: {app: train}}}
- {managedBy: example.com/runner}
- {podReplacementPolicy: TerminatingOrFailed}
pod.spec:
- {setHostnameAsFQDN: true}
- {hostPID: true}
- {hostUsers: false}
- {shareProcessNamespace: true}
- {nodeName: node-1}
- {os: {name: windows}}
- {dnsPolicy: None}
- {dnsConfig: {nameservers: [192.0.2.53], searches: [example.com]}}
- {preemptionPolicy: Never}
- {runtimeClassName: sandboxed}
- {readinessGates: [{conditionType: example.com/ready}]}
- {ephemeralContainers: [{name: debug, image: "registry.example/debug:1.0"}]}
- {hostnameOverride: trainer}
containers:
- {restartPolicy: Always}
- {terminationMessagePolicy: FallbackToLogsOnError}
- {resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}
- {securityContext: {privileged: true, procMount: Unmasked}}
- {volumeDevices: [{name: shm, devicePath: /dev/data}]}
volumes:
- {secret: {secretName: tokens}}
- {image: {reference: "registry.example/weights:1.0"}}
volumeMounts:
- {mountPropagation: Bidirectional}
- {subPathExpr: $(RANK)}
- {recursiveReadOnly: Enabled}
requests:
- {pods: 1}
- {gpu: 1}
- {ephemeral-storage: 1Gi}
- {google.com/tpu: 4}
ClusterQueue.spec:
- {concurrentAdmissionPolicy: {migration: {mode: TryPreferredFlavors}}}
topologyRequest:
- {preferred: example.com/block}
- {unconstrained: true}
- {podSetSliceSize: 2}
- {podSetSliceRequiredTopology: example.com/rack}
- {podSetGroupName: together}
