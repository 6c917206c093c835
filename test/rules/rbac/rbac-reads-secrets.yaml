pass:
  - name: one Secret, by name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: [db] }
  - name: writing only
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [secrets], verbs: [create, delete] }
  - name: another group's secrets
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [example.com], resources: [secrets], verbs: [get] }
fail:
  - name: any Secret
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [secrets], verbs: [get] }
    findings:
      - at: /rules/0/resources
        message: the role grants get on secrets without resourceNames
  - name: list and watch return the contents
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods, secrets], verbs: [list, watch], resourceNames: [] }
    findings:
      - at: /rules/0/resources
        message: the role grants list and watch on secrets without resourceNames
  - name: stars cover them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants get, list and watch on secrets without resourceNames
