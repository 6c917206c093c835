pass:
  - name: a named ConfigMap
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, update], resourceNames: [state] }
  - name: reading them all
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, list, watch] }
fail:
  - name: any ConfigMap
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, update] }
    findings:
      - at: /rules/0/resources
        message: the role grants update on configmaps
  - name: stars cover them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants create, update, patch, delete and deletecollection on configmaps
