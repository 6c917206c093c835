pass:
  - name: verbs and resources are listed
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [apps], resources: [deployments], verbs: [get, list] }
  - name: an operator's own groups
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [ray.io, cluster.x-k8s.io], resources: ["*"], verbs: ["*"] }
  - name: metrics have no fixed names
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [custom.metrics.k8s.io, external.metrics.k8s.io], resources: ["*"], verbs: [get, list] }
  - name: a star in the group alone, or before a subresource
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: [deployments, "*/scale"], verbs: [get] }
  - name: entries that are malformed
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - null
        - { verbs: "*" }
        - { verbs: ["*"] }
        - { resources: ["*"], verbs: [get] }
fail:
  - name: every verb
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [secrets], verbs: ["*"] }
    findings:
      - at: /rules/0/verbs
        message: the role grants every verb on secrets
  - name: every resource
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["", apps], resources: ["*"], verbs: [get, list] }
        - { apiGroups: ["*"], resources: ["*"], verbs: [get] }
    findings:
      - at: /rules/0/resources
        message: the role grants get and list on every resource of the API groups core and apps
      - at: /rules/1/resources
        message: the role grants get on every resource of every API group
  - name: everything is one finding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/verbs
        message: the role grants every verb on everything
  - name: a built-in group beside an operator's
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [ray.io, networking.k8s.io], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/verbs
        message: the role grants every verb on every resource of the API group networking.k8s.io
  - name: URLs, and a long list
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { nonResourceURLs: [/metrics], verbs: ["*"] }
        - { apiGroups: [""], resources: [pods, services, events, nodes, secrets, endpoints], verbs: ["*"] }
    findings:
      - at: /rules/0/verbs
        message: the role grants every verb on /metrics
      - at: /rules/1/verbs
        message: the role grants every verb on pods, services, events, nodes and 2 more
