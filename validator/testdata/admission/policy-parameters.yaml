# check: rejected
# The parameters are looked up in the Job's namespace.
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
  annotations: {example.com/most-pods: "4"}
spec:
  limits:
  - type: Container
    max: {cpu: 8}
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
  paramKind: {apiVersion: v1, kind: LimitRange}
  validations:
  - expression: "object.spec.parallelism <= int(params.metadata.annotations['example.com/most-pods'])"
    message: Too many Pods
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
  name: train
spec:
  parallelism: 8 # want: admission-policy-refusal "Too many Pods"
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
