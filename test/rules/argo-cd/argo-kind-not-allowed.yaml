pass:
  - name: the project lists the cluster-wide kind
    delivery: &clusterWide { application: { project: shop, isClusterWide: true } }
    object: &role { apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: { name: reader } }
    others:
      - &project
        apiVersion: argoproj.io/v1alpha1
        kind: AppProject
        metadata: { name: shop, namespace: argocd }
        spec: { sourceRepos: ["*"], clusterResourceWhitelist: [{ group: "*", kind: Cluster* }] }
  - name: a kind in a namespace needs no list
    delivery: &namespaced { application: { project: shop, isClusterWide: false } }
    object: &quota { apiVersion: v1, kind: ResourceQuota, metadata: { name: all, namespace: shop } }
    others: [&strict { <<: *project, spec: { sourceRepos: ["*"] } }]
  - name: no Application deploys it
    object: *role
    others: [*strict]
  - name: the namespace to create exists
    object: &creating
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: web, namespace: argocd }
      spec: { project: shop, destination: { namespace: shop }, syncPolicy: { syncOptions: [CreateNamespace=true] } }
    others: [*strict, { apiVersion: v1, kind: Namespace, metadata: { name: shop } }]
  - name: the project may create namespaces of that name
    object: *creating
    others:
      [
        {
          <<: *project,
          spec: { sourceRepos: [], clusterResourceWhitelist: [{ group: "", kind: Namespace, name: shop* }] },
        },
      ]
fail:
  - name: an Application of the project deploys it, and no cluster-wide kind is listed
    delivery: *clusterWide
    object: *role
    others: [*strict]
    findings:
      - { at: /kind, message: the project "shop" does not allow the kind ClusterRole }
  - name: the kind is on the blacklist
    delivery: *namespaced
    object: *quota
    others:
      [{ <<: *project, spec: { sourceRepos: [], namespaceResourceBlacklist: [{ group: "", kind: ResourceQuota }] } }]
    findings:
      - { at: /kind, message: the project "shop" does not allow the kind ResourceQuota }
  - name: the scope of a custom kind is a guess
    delivery: *clusterWide
    object: { apiVersion: example.com/v1, kind: ClusterWidget, metadata: { name: a } }
    others: [*strict]
    findings:
      - { at: /kind, message: the project "shop" does not allow the kind ClusterWidget, severity: warning }
  - name: Argo CD cannot create the namespace
    object: *creating
    others: [*strict]
    findings:
      - at: /spec/syncPolicy/syncOptions/0
        message: the project "shop" does not allow the kind Namespace, so Argo CD cannot create one
        severity: warning
