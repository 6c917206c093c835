pass:
  - name: restarting a Deployment
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [apps], resources: [deployments], verbs: [get, patch] }
  - name: deleting other kinds
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [configmaps, deployments], verbs: [delete] }
fail:
  - name: deleting Deployments
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: example }
      rules:
        - { apiGroups: [apps], resources: [deployments], verbs: [get, delete] }
    findings:
      - at: /rules/0/resources
        message: the role grants delete on deployments
  - name: what workloads depend on, and Jobs
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: example }
      rules:
        - { apiGroups: [""], resources: [secrets, services], verbs: [deletecollection] }
        - { apiGroups: [batch], resources: ["*"], verbs: ["*"] }
    findings:
      - at: /rules/0/resources
        message: the role grants deletecollection on services and secrets
      - at: /rules/1/resources
        message: the role grants delete and deletecollection on jobs and cronjobs
