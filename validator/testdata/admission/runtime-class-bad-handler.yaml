# check: rejected
# A handler is a DNS label.
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: Run_SC # want: invalid-name
