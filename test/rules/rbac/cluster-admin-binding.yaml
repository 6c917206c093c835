pass:
  - name: a narrower role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "edit" }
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
