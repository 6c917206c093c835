pass:
  - name: the folder exists
    checkouts: &checkouts { "https://git.example/shop": [deploy/web] }
    object: &shop
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec: { project: shop, source: { repoURL: &url "https://git.example/shop", path: deploy/web } }
  - name: the root
    checkouts: *checkouts
    object: { <<: *shop, spec: { source: { repoURL: *url, path: . } } }
  - name: a repository that is not mapped
    checkouts: *checkouts
    object: { <<: *shop, spec: { source: { repoURL: "https://git.example/blog", path: web } } }
  - name: no repository is mapped
    object: *shop
  - name: a chart
    checkouts: *checkouts
    object: { <<: *shop, spec: { source: { repoURL: *url, chart: web, path: web } } }
  - name: a path that leaves the checkout is not looked up
    checkouts: *checkouts
    object: { <<: *shop, spec: { source: { repoURL: *url, path: ../web } } }
  - name: a generator fills it in
    checkouts: *checkouts
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { source: { repoURL: *url, path: "deploy/{{.name}}" } } } }
fail:
  - name: the folder was renamed
    checkouts: { "https://git.example/shop": [deploy/frontend] }
    object: *shop
    findings: [{ at: /spec/source/path, message: the path "deploy/web" is no folder in the repository's checkout }]
  - name: one of several sources, with the URL spelled differently
    checkouts: *checkouts
    object:
      <<: *shop
      spec: { sources: [{ repoURL: *url, ref: values }, { repoURL: "https://Git.example/Shop.git", path: web }] }
    findings: [{ at: /spec/sources/1/path, message: the path "web" is no folder in the repository's checkout }]
