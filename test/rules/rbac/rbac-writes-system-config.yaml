pass:
  - name: a ConfigMap of its own
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example, namespace: kube-system }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [update], resourceNames: [state] }
  - name: reading them
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get], resourceNames: [coredns] }
  - name: a Role elsewhere
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example, namespace: shop }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [update], resourceNames: [coredns] }
  - name: a Role whose namespace is not known
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, update] }
fail:
  - name: aws-auth by name
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example, namespace: kube-system }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [patch], resourceNames: [aws-auth, state] }
    findings:
      - at: /rules/0/resources
        message: the role grants patch on aws-auth in kube-system
  - name: every ConfigMap of the cluster
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, update] }
    findings:
      - at: /rules/0/resources
        message: the role grants update on coredns and aws-auth in kube-system
  - name: every ConfigMap of kube-system
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example, namespace: kube-system }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [get, update] }
    findings:
      - at: /rules/0/resources
        message: the role grants update on coredns and aws-auth in kube-system
  - name: the name shows where the Role is meant to go
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps], verbs: [delete], resourceNames: [coredns] }
    findings:
      - at: /rules/0/resources
        message: the role grants delete on coredns in kube-system
