# check: rejected
# The API server compiles the expressions.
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
  - expression: "object.spec.parallelism <=" # want: invalid-value "does not compile"
