pass:
  - name: a team's group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "developers" }
  - name: a role that Kubernetes gives to everyone
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:discovery" }
      subjects:
        - { kind: Group, name: "system:authenticated" }
  - name: a public role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:public-info-viewer" }
      subjects:
        - { kind: Group, name: "system:authenticated" }
  - name: a user of that name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: User, name: "system:authenticated" }
fail:
  - name: everyone may view
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "developers" }
        - { kind: Group, name: "system:authenticated" }
    findings:
      - at: /subjects/1
        message: 'the binding gives ClusterRole "view" to system:authenticated, which is everyone who can log in'
  - name: a Role that only shares a built-in name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "system:discovery" }
      subjects:
        - { kind: Group, name: "system:authenticated" }
    findings:
      - at: /subjects/0
        message: 'the binding gives Role "system:discovery" to system:authenticated, which is everyone who can log in'
