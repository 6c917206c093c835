pass:
  - name: a binding gets another subject
    previous: &binding
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: reader }
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: reader }
      subjects: [{ kind: ServiceAccount, name: web }]
  - name: Flux forces the update
    previous: *binding
    object: &rebound
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: writer }
    delivery: { applied: server-side, isForced: true }
fail:
  - name: a binding gets another role
    previous: *binding
    object: *rebound
    findings:
      - at: /roleRef/name
        message: roleRef.name cannot be changed
