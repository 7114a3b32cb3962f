# check: rejected
apiVersion: kueue.x-k8s.io/v1beta2 # want: missing-kind "no kind"
---
{} # want: missing-kind
