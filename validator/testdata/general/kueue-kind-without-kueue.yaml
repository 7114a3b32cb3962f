# check: rejected kueue=none
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor # want: unknown-kind "without Kueue"
metadata:
  name: a
