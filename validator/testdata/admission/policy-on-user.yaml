# check: ok
# The user is not known.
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
  - expression: "request.userInfo.username != 'guest'"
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
  name: train # not-checked: "who sends the request"
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1.0
