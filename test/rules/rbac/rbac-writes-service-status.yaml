pass:
  - name: reading the status
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [services/status], verbs: [get] }
  - name: the Service alone
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [services], verbs: [update] }
fail:
  - name: writing the status
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [services/status], verbs: [patch] }
    findings:
      - at: /rules/0/resources
        message: the role grants patch on services/status
  - name: every status
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: ["*/status"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants update and patch on services/status
