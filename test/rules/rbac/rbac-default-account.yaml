pass:
  - name: an account of its own
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: ServiceAccount, name: "web", namespace: default }
  - name: a user called default, and a namespace's group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: User, name: "default" }
        - { kind: Group, name: "system:serviceaccounts:default" }
fail:
  - name: the default account
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: ServiceAccount, name: "default", namespace: shop }
    findings:
      - at: /subjects/0
        message: 'the binding gives ClusterRole "view" to the default service account'
  - name: without a namespace, and written as a user
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "reader" }
      subjects:
        - { kind: ServiceAccount, name: "default" }
        - { kind: User, name: "system:serviceaccount:shop:default" }
    findings:
      - at: /subjects/0
        message: 'the binding gives Role "reader" to the default service account'
      - at: /subjects/1
        message: 'the binding gives Role "reader" to the default service account'
