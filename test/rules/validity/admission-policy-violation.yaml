pass:
  - name: the object satisfies the policy
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: web, labels: { team: shop } } }
    others: &team
      - &policy
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata: { name: team }
        spec:
          matchConstraints:
            resourceRules:
              - { apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps, pods] }
          validations:
            - expression: object.metadata.?labels.team.hasValue()
              message: every object needs the label team
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata: { name: team }
        spec: { policyName: team, validationActions: [Deny] }
  - name: the policy has no binding
    object: &unlabelled { apiVersion: v1, kind: ConfigMap, metadata: { name: web } }
    others: [*policy]
  - name: the policy is about other kinds
    object: { apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }
    others: *team
fail:
  - name: the object breaks the policy
    object: *unlabelled
    others: *team
    findings:
      - at: /metadata
        message: 'the policy "team" denies it: every object needs the label team'
  - name: the pods of a workload break it
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: app }] }
    others: *team
    findings:
      - at: /spec/template/metadata/labels
        message: 'the policy "team" denies its pods: every object needs the label team'
        severity: warning
