pass:
  - name: metrics
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes, nodes/metrics], verbs: [get, list] }
  - name: verbs that are never asked of a proxy
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes/proxy], verbs: [list, watch] }
fail:
  - name: get is enough
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [nodes/proxy], verbs: [get, list] }
    findings:
      - at: /rules/0/resources
        message: the role grants get on nodes/proxy
  - name: every proxy
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: ["*/proxy"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants get, create, update, patch and delete on nodes/proxy
