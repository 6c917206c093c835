pass:
  - name: a rule for the core group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web }
      rules: [{ apiGroups: [""], resources: [pods], verbs: [get] }]
  - name: URLs in a ClusterRole
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: web }
      rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
  - name: an account in the binding's own namespace
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: view, apiGroup: rbac.authorization.k8s.io }
      subjects: [{ kind: ServiceAccount, name: web }]
fail:
  - name: a rule without apiGroups
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web }
      rules: [{ resources: [pods], verbs: [get] }]
    findings:
      - at: /rules/0/apiGroups
        message: the Role has no rules[0].apiGroups
  - name: a rule for nothing
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web }
      rules: [{ verbs: [get] }]
    findings:
      - at: /rules/0
        message: the Role sets rules[0] without resources or nonResourceURLs
  - name: a rule without verbs
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web }
      rules: [{ apiGroups: [""], resources: [pods] }]
    findings:
      - at: /rules/0/verbs
        message: the Role has no rules[0].verbs
  - name: URLs in a Role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web }
      rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
    findings:
      - at: /rules/0/nonResourceURLs
        message: the Role sets rules[0].nonResourceURLs, which only a ClusterRole may have
  - name: URLs and resources in one rule
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: web }
      rules: [{ apiGroups: [""], resources: [pods], nonResourceURLs: [/metrics], verbs: [get] }]
    findings:
      - at: /rules/0/nonResourceURLs
        message: the ClusterRole sets rules[0].nonResourceURLs, which cannot share a rule with resources
  - name: a ClusterRoleBinding to a Role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: view, apiGroup: rbac.authorization.k8s.io }
      subjects: [{ kind: ServiceAccount, name: web, namespace: shop }]
    findings:
      - at: /roleRef/kind
        message: the ClusterRoleBinding sets roleRef.kind to "Role", which is not supported
  - name: an account in no namespace
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: web }
      roleRef: { kind: ClusterRole, name: view, apiGroup: rbac.authorization.k8s.io }
      subjects: [{ kind: ServiceAccount, name: web }]
    findings:
      - at: /subjects/0/namespace
        message: the ClusterRoleBinding has no subjects[0].namespace
  - name: an account with a group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: view, apiGroup: rbac.authorization.k8s.io }
      subjects: [{ kind: ServiceAccount, name: web, apiGroup: rbac.authorization.k8s.io }]
    findings:
      - at: /subjects/0/apiGroup
        message: the RoleBinding sets subjects[0].apiGroup to "rbac.authorization.k8s.io", which a ServiceAccount does not have
  - name: an unknown kind of subject
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: view, apiGroup: rbac.authorization.k8s.io }
      subjects: [{ kind: Team, name: web }]
    findings:
      - at: /subjects/0/kind
        message: the RoleBinding sets subjects[0].kind to "Team", which is not supported
