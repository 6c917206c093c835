pass:
  - name: pods and their logs
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods, pods/log], verbs: [get, create] }
  - name: a star after the slash matches nothing
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: ["pods/*"], verbs: [create] }
fail:
  - name: forwarding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/portforward], verbs: [create] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on pods/portforward
  - name: get opens a WebSocket
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/portforward], verbs: [get, list] }
    findings:
      - at: /rules/0/resources
        message: the role grants get on pods/portforward
