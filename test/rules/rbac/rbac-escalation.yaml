pass:
  - name: bind is limited to one role
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [bind], resourceNames: [view] }
  - name: writing roles is bounded by what the writer holds
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update] }
  - name: the verbs mean nothing on other resources
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [example.com], resources: [roles], verbs: [bind, escalate] }
        - { apiGroups: [""], resources: [configmaps], verbs: ["*"] }
  - name: the kubelet's figures
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes, nodes/metrics, nodes/stats], verbs: [get] }
        - { apiGroups: [""], resources: [nodes/proxy], verbs: [list, watch] }
  - name: a Role has no say over nodes, users or ClusterRoles
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes/proxy, users], verbs: [get, impersonate] }
        - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [escalate] }
fail:
  - name: any role may be bound
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [bind] }
    findings:
      - at: /rules/0/verbs
        message: the role grants bind without resourceNames
  - name: escalate and impersonate, with an empty list of names
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [escalate] }
        - { apiGroups: [""], resources: [users, groups], verbs: [impersonate], resourceNames: [] }
    findings:
      - at: /rules/0/verbs
        message: the role grants escalate without resourceNames
      - at: /rules/1/verbs
        message: the role grants impersonate without resourceNames
  - name: stars cover them, in a Role too
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/verbs
        message: the role grants escalate, bind and impersonate without resourceNames
  - name: the kubelet's proxy, even of one node
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes/proxy], verbs: [get] }
        - { apiGroups: [""], resources: ["*/proxy"], verbs: [create], resourceNames: [node-1] }
    findings:
      - at: /rules/0/resources
        message: the role grants nodes/proxy, which can run commands in any pod of a node
      - at: /rules/1/resources
        message: the role grants nodes/proxy, which can run commands in any pod of a node
