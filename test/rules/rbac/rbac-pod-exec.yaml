pass:
  - name: pods and their logs
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods, pods/log], verbs: [get, list] }
  - name: other verbs and other groups
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/exec], verbs: [list] }
        - { apiGroups: [apps], resources: ["*"], verbs: ["*"] }
  - name: a star after the slash matches nothing
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: ["pods/*"], verbs: [create] }
  - name: a binding is not reported
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: { name: example }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "admin" }
      subjects:
        - { kind: ServiceAccount, name: ci, namespace: build }
fail:
  - name: exec
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/exec], verbs: [create] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on pods/exec
  - name: get opens a WebSocket, also to a named pod
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/attach], verbs: [get], resourceNames: [db-0] }
    findings:
      - at: /rules/0/resources
        message: the role grants get on pods/attach
  - name: stars cover them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
        - { apiGroups: [""], resources: ["*/exec"], verbs: [get] }
    findings:
      - at: /rules/0/resources
        message: the role grants get and create on pods/exec and pods/attach
      - at: /rules/1/resources
        message: the role grants get on pods/exec
