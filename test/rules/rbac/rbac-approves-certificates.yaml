pass:
  - name: asking for a certificate
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [create, get, update] }
  - name: reading the approval, or signing
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/approval], verbs: [get] }
        - { apiGroups: [certificates.k8s.io], resources: [signers], verbs: [sign] }
fail:
  - name: approving
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/approval], verbs: [update] }
        - { apiGroups: [certificates.k8s.io], resources: [signers], verbs: [approve] }
    findings:
      - at: /rules/0/resources
        message: the role grants update on certificatesigningrequests/approval
  - name: a star before the subresource
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [certificates.k8s.io], resources: ["*/approval"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants update and patch on certificatesigningrequests/approval
