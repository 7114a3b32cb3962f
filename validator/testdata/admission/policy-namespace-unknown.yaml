# check: ok
# Without the Namespace, its labels are not known.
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
  validations:
  - expression: "object.spec.parallelism <= 4"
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
  name: train # not-checked: "not in the input"
spec:
  parallelism: 8
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
