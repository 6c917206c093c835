pass:
  - name: a narrower role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
  - name: a Role that only shares the name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "cluster-admin" }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
  - name: system:masters has every right anyway
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
      subjects:
        - { kind: Group, name: "system:masters" }
  - name: nobody is bound
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
  - name: a role with everything in one group
    object: &binding
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example, namespace: shop }
      roleRef: { kind: Role, name: owner }
      subjects: [{ kind: User, name: ana }]
    others:
      - &narrow
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: { name: owner, namespace: shop }
        rules: [{ apiGroups: [apps], resources: ["*"], verbs: ["*"] }]
  - name: the stars are in different entries, or limited to names
    object: *binding
    others:
      - <<: *narrow
        rules:
          - { apiGroups: ["*"], resources: ["*"], verbs: [get] }
          - { apiGroups: ["*"], resources: [pods], verbs: ["*"] }
          - { apiGroups: ["*"], resources: ["*"], verbs: ["*"], resourceNames: [web] }
  - name: the all-powerful Role is in another namespace
    object: *binding
    others:
      - <<: *narrow
        metadata: { name: owner, namespace: blog }
        rules: &everything [{ apiGroups: ["*"], resources: ["*"], verbs: ["*"] }]
  - name: one of two roles of that name is narrower
    filesOnly: true
    object: *binding
    others: [&wide { <<: *narrow, rules: *everything }, *narrow]
fail:
  - name: a service account is cluster-admin
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
    findings:
      - at: /subjects/0
        message: the binding makes ServiceAccount "ci" cluster-admin of the whole cluster
  - name: a RoleBinding, with a finding for each subject
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
      subjects:
        - { kind: Group, name: "system:masters" }
        - { kind: User, name: ana }
        - { kind: Group, name: devs }
    findings:
      - at: /subjects/1
        message: the binding makes User "ana" cluster-admin of its namespace
      - at: /subjects/2
        message: the binding makes Group "devs" cluster-admin of its namespace
  - name: a Role that grants everything
    object: *binding
    others: [*wide]
    findings: [{ at: /subjects/0, message: the Role "owner" gives User "ana" every right in its namespace }]
  - name: a ClusterRole that grants everything
    object:
      {
        <<: *binding,
        kind: ClusterRoleBinding,
        metadata: { name: example },
        roleRef: { kind: ClusterRole, name: owner },
      }
    others: [{ <<: *wide, kind: ClusterRole, metadata: { name: owner } }]
    findings: [{ at: /subjects/0, message: the ClusterRole "owner" gives User "ana" every right in the whole cluster }]
