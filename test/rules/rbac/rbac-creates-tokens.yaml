pass:
  - name: a named account
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [serviceaccounts/token], verbs: [create], resourceNames: [web] }
  - name: accounts, and reviews of tokens
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [serviceaccounts], verbs: [create] }
        - { apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create] }
fail:
  - name: any account
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [serviceaccounts/token], verbs: [create] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on serviceaccounts/token
  - name: stars cover it
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on serviceaccounts/token
