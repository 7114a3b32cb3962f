# check: children-fail
# Each forbidden field has a finding on its own line.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        template:
          spec:
            hostNetwork: true # want: pod-security-refusal "hostNetwork"
            volumes:
            - name: data
              hostPath: {path: /mnt/data} # want: pod-security-refusal "hostPath"
            containers:
            - name: main
              image: registry.example/train:1.0
              securityContext:
                capabilities:
                  add: [IPC_LOCK] # want: pod-security-refusal "IPC_LOCK"
