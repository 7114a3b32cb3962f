# check: not-checked
apiVersion: v1 # not-checked: "ServiceAccount (v1) is not a kind"
kind: ServiceAccount
metadata:
  name: a
