# check: rejected
# The fix adds settings, and changes none that is written.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  securityContext:
    runAsUser: 0 # want: pod-security-refusal "runAsUser=0"
  volumes:
  - name: data # want: pod-security-refusal "nfs"
    nfs: {server: files.example, path: /data}
  containers:
  - name: main
    image: registry.example/train:1.0
    securityContext: # want: pod-security-refusal "lacking"
      allowPrivilegeEscalation: true # want: pod-security-refusal "allowPrivilegeEscalation != false"
      capabilities: {drop: [NET_RAW]}
