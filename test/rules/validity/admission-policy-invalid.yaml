pass:
  - name: a validation that compares
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: { name: replicas }
      spec:
        matchConstraints:
          resourceRules:
            - operations: [CREATE]
              apiGroups: [apps]
              apiVersions: [v1]
              resources: [deployments]
        validations: [{ expression: object.spec.replicas <= 5 }]
fail:
  - name: parameters without a kind
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: { name: replicas }
      spec:
        matchConstraints:
          resourceRules:
            - operations: [CREATE]
              apiGroups: [apps]
              apiVersions: [v1]
              resources: [deployments]
        validations: [{ expression: object.spec.replicas <= params.most }]
    findings:
      - at: /spec/validations/0/expression
        message: the ValidatingAdmissionPolicy sets spec.validations[0].expression, which reads the unknown name params
  - name: a later version may know the function
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: { name: replicas }
      spec:
        matchConstraints:
          resourceRules:
            - operations: [CREATE]
              apiGroups: [apps]
              apiVersions: [v1]
              resources: [deployments]
        validations: [{ expression: object.metadata.name.isPalindrome() }]
    findings:
      - at: /spec/validations/0/expression
        message: the ValidatingAdmissionPolicy sets spec.validations[0].expression, which calls the unknown function isPalindrome
        severity: warning
