pass:
  - name: another group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "auditors" }
  - name: Kubernetes' own binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: cluster-admin }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
      subjects:
        - { kind: Group, name: "system:masters" }
fail:
  - name: the role limits nothing
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "system:masters" }
    findings:
      - at: /subjects/0
        message: 'the binding gives ClusterRole "view" to system:masters, whose rights no binding can limit'
  - name: a RoleBinding that shares the name of Kubernetes' own
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: cluster-admin }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
      subjects:
        - { kind: Group, name: "system:masters" }
    findings:
      - at: /subjects/0
        message: 'the binding gives ClusterRole "cluster-admin" to system:masters, whose rights no binding can limit'
