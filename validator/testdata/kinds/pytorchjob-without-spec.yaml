# check: rejected
apiVersion: kubeflow.org/v1
kind: PyTorchJob # want: role-invalid "needs a spec"
metadata:
  name: train
