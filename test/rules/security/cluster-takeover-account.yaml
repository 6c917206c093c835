pass:
  - name: Secrets of its own namespace
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: example, namespace: shop }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [secrets], verbs: [list] }
  - name: a harmless role, and named Secrets
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [pods], verbs: [get, list] }
          - { apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: [tls] }
  - name: an account of that name in another namespace
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: blog }
  - name: the role is not known
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
  - name: the pod mounts no token
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, automountServiceAccountToken: false, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
  - name: the account mounts no token
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: v1
        kind: ServiceAccount
        metadata: { name: web, namespace: shop }
        automountServiceAccountToken: false
  - name: the binding's namespace is not known
    filesOnly: true
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
  - name: one of two roles of that name is harmless
    filesOnly: true
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [secrets], verbs: [list] }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [pods], verbs: [get] }
fail:
  - name: every Secret of the cluster
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [secrets], verbs: [list] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets read Secrets in every namespace'
  - name: cluster-admin through the namespace's group
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "cluster-admin" }
        subjects:
          - { kind: Group, name: "system:serviceaccounts:shop" }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "default", which ClusterRole "cluster-admin" lets do anything in every namespace'
  - name: edit in kube-system
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: example, namespace: kube-system }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "edit" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "edit" lets read Secrets in kube-system'
  - name: a Role of kube-system, for an account in the binding's namespace
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: kube-system }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: example, namespace: kube-system }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "starter" }
        subjects:
          - { kind: ServiceAccount, name: "web" }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: { name: starter, namespace: kube-system }
        rules:
          - { apiGroups: [batch], resources: [jobs], verbs: [create] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which Role "starter" lets create or change workloads in kube-system'
  - name: stars
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets do anything in every namespace'
  - name: exec
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [pods/exec], verbs: [create] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets run commands in pods in every namespace'
  - name: tokens
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [serviceaccounts/token], verbs: [create] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets make tokens in every namespace'
  - name: bind
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [bind] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets take any role in every namespace'
  - name: impersonate
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { serviceAccountName: web, containers: [{ name: app }] }
    others:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: { name: example }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "reader" }
        subjects:
          - { kind: ServiceAccount, name: "web", namespace: shop }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: reader }
        rules:
          - { apiGroups: [""], resources: [users], verbs: [impersonate] }
    findings:
      - at: /spec/serviceAccountName
        message: 'the pod runs as "web", which ClusterRole "reader" lets act as others in every namespace'
