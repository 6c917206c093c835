pass:
  - name: claims, and reading volumes
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create] }
        - { apiGroups: [""], resources: [persistentvolumes], verbs: [get, list] }
fail:
  - name: creating volumes
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [persistentvolumes], verbs: [create, delete] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on persistentvolumes
  - name: stars cover it
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on persistentvolumes
