# check: rejected complete
# The binding denies everything while its parameters are missing.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: house-rules
spec:
  matchConstraints:
    resourceRules:
    - apiGroups: [batch]
      apiVersions: ["*"]
      operations: [CREATE]
      resources: [jobs]
  paramKind: {apiVersion: v1, kind: LimitRange}
  validations:
  - expression: "object.spec.parallelism <= int(params.metadata.annotations['example.com/most-pods'])"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: house-rules
spec:
  policyName: house-rules
  validationActions: [Deny]
  paramRef: {name: sizes, parameterNotFoundAction: Deny}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train # want: admission-policy-refusal "parameters"
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
