# check: rejected
# The API server refuses a level that it does not know.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: Restricted # want: unsupported-value
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train # not-checked: "was not applied"
spec:
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: main
        image: registry.example/train:1.0
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
