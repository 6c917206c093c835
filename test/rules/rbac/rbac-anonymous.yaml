pass:
  - name: an authenticated subject
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
  - name: version and health are public
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:public-info-viewer" }
      subjects:
        - { kind: Group, name: "system:unauthenticated" }
  - name: OIDC discovery is public
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef:
        { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:service-account-issuer-discovery" }
      subjects:
        - { kind: Group, name: "system:unauthenticated" }
  - name: kubeadm's cluster-info is public
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example, namespace: kube-public }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "kubeadm:bootstrap-signer-clusterinfo" }
      subjects:
        - { kind: User, name: "system:anonymous" }
  - name: under the wrong kind the names match nobody
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "system:anonymous" }
        - { kind: User, name: "system:unauthenticated" }
fail:
  - name: anyone may view the cluster
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "view" }
      subjects:
        - { kind: Group, name: "system:unauthenticated" }
    findings:
      - at: /subjects/0
        message: the binding gives ClusterRole "view" to system:unauthenticated, which needs no credentials
  - name: a Role that borrows a public name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "system:public-info-viewer" }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
        - { kind: User, name: "system:anonymous" }
    findings:
      - at: /subjects/1
        message: the binding gives Role "system:public-info-viewer" to system:anonymous, which needs no credentials
  - name: kubeadm's name in another namespace
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: example, namespace: shop }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "kubeadm:bootstrap-signer-clusterinfo" }
      subjects:
        - { kind: User, name: "system:anonymous" }
    findings:
      - at: /subjects/0
        message: the binding gives Role "kubeadm:bootstrap-signer-clusterinfo" to system:anonymous, which needs no credentials
