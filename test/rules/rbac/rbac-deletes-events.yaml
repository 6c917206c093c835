pass:
  - name: recording events
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [events], verbs: [create, patch] }
  - name: the API has no way to delete a log
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/log], verbs: [delete] }
fail:
  - name: deleting events
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [events], verbs: [create, delete] }
    findings:
      - at: /rules/0/resources
        message: the role grants delete on events
  - name: the newer group, and both at once
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [events.k8s.io], resources: [events], verbs: [deletecollection] }
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants deletecollection on events
      - at: /rules/1/resources
        message: the role grants delete and deletecollection on events
