# check: rejected
# The binding selects the namespace by a label.
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    example.com/tier: batch
---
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
  variables:
  - {name: size, expression: object.spec.parallelism}
  validations:
  - expression: "variables.size <= 4"
    messageExpression: "'parallelism is ' + string(variables.size)"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: house-rules
spec:
  policyName: house-rules
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels: {example.com/tier: batch}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 8 # want: admission-policy-refusal "parallelism is 8"
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
