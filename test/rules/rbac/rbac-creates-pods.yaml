pass:
  - name: reading pods
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods], verbs: [get, list] }
  - name: subresources, and another group's jobs
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods/eviction], verbs: [create] }
        - { apiGroups: [batch.volcano.sh], resources: [jobs], verbs: [create] }
fail:
  - name: creating pods
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [pods], verbs: [create] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on pods
  - name: workloads, by name or by star
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [apps], resources: [deployments, daemonsets], verbs: [create] }
        - { apiGroups: [batch], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants create on deployments and daemonsets
      - at: /rules/1/resources
        message: the role grants create on jobs and cronjobs
