# check: rejected
# An update is compared with the old object.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: house-rules
spec:
  matchConstraints:
    resourceRules:
    - apiGroups: [batch]
      apiVersions: ["*"]
      operations: [UPDATE]
      resources: [jobs]
  validations:
  - expression: "object.spec.parallelism <= oldObject.spec.parallelism"
    message: A Job may only shrink
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: house-rules
spec:
  policyName: house-rules
  validationActions: [Deny]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 4 # want: admission-policy-refusal "may only shrink"
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
