pass:
  - name: the project lists the cluster and the namespace
    object: &application
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: web, namespace: argocd }
      spec: { project: shop, destination: { server: &own "https://kubernetes.default.svc", namespace: shop-eu } }
    others:
      - &project
        apiVersion: argoproj.io/v1alpha1
        kind: AppProject
        metadata: { name: shop, namespace: argocd }
        spec: { destinations: [{ server: *own, namespace: shop-* }] }
  - name: Argo CD's own cluster by its name
    object: { <<: *application, spec: { project: shop, destination: { name: in-cluster, namespace: shop-eu } } }
    others: [*project]
  - name: the server of a named cluster is unknown
    object: &east { <<: *application, spec: { project: shop, destination: { name: east, namespace: shop-eu } } }
    others: [*project]
  - name: the namespace is a variable
    object: { <<: *application, spec: { project: shop, destination: { server: *own, namespace: "{{team}}" } } }
    others: [*project]
  - name: the project has a cluster of its own
    object: &storage { <<: *application, spec: { project: shop, destination: { server: *own, namespace: storage } } }
    others:
      [
        *project,
        {
          apiVersion: v1,
          kind: Secret,
          metadata: { name: east, namespace: argocd, labels: { argocd.argoproj.io/secret-type: cluster } },
          stringData: { project: shop, name: in-cluster, server: *own },
        },
      ]
  - name: an operator makes the cluster Secrets
    object: *storage
    filesOnly: true
    others:
      [
        *project,
        {
          apiVersion: external-secrets.io/v1,
          kind: ExternalSecret,
          metadata: { name: east, namespace: argocd, labels: { argocd.argoproj.io/secret-type: cluster } },
        },
      ]
  - name: a denial of another namespace
    object: *application
    others:
      &denying [
        {
          <<: *project,
          spec: { destinations: [{ server: "*", namespace: "*" }, { server: "*", namespace: "!storage" }] },
        },
      ]
fail:
  - name: the namespace is not listed
    object: *storage
    others: [*project]
    findings: &unlisted
      - { at: /spec/destination, message: the project "shop" does not allow the namespace "storage" on this cluster }
  - name: a denial wins
    object: *storage
    others: *denying
    findings: *unlisted
  - name: the named cluster has another server
    object: *east
    others:
      [
        *project,
        {
          apiVersion: v1,
          kind: Secret,
          metadata: { name: east, namespace: argocd, labels: { argocd.argoproj.io/secret-type: cluster } },
          stringData: { name: east, server: "https://east.example" },
        },
      ]
    findings:
      - { at: /spec/destination, message: the project "shop" does not allow the namespace "shop-eu" on this cluster }
  - name: no namespace
    object: { <<: *application, spec: { project: shop, destination: { server: *own } } }
    others: [*project]
    findings:
      - {
          at: /spec/destination,
          message: the project "shop" does not allow a destination without a namespace on this cluster,
        }
