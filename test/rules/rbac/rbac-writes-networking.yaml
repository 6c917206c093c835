pass:
  - name: watching
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [services, endpoints], verbs: [get, list, watch] }
  - name: an Ingress's status, and another group's services
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update] }
        - { apiGroups: [serving.knative.dev], resources: [services], verbs: [create] }
fail:
  - name: writing endpoints
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [endpoints], verbs: [get, update] }
    findings:
      - at: /rules/0/resources
        message: the role grants update on endpoints
  - name: the other groups
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [create] }
        - { apiGroups: [networking.k8s.io], resources: ["*"], verbs: [delete] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on endpointslices
      - at: /rules/1/resources
        message: the role grants delete on ingresses and networkpolicies
