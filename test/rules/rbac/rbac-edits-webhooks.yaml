pass:
  - name: reading them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - {
            apiGroups: [admissionregistration.k8s.io],
            resources: [mutatingwebhookconfigurations],
            verbs: [get, list, watch],
          }
  - name: the same name in another group
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [example.com], resources: [mutatingwebhookconfigurations], verbs: [update] }
fail:
  - name: patching them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, patch] }
    findings:
      - at: /rules/0/resources
        message: the role grants patch on mutatingwebhookconfigurations
  - name: a named one can be made to ask for anything
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - {
            apiGroups: [admissionregistration.k8s.io],
            resources: [validatingwebhookconfigurations],
            verbs: [update],
            resourceNames: [own],
          }
    findings:
      - at: /rules/0/resources
        message: the role grants update on validatingwebhookconfigurations
  - name: stars cover them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: ["*"], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants create, update, patch, delete and deletecollection on mutatingwebhookconfigurations and validatingwebhookconfigurations
