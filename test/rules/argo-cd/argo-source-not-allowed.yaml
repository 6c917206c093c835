pass:
  - name: a pattern covers the repository
    object: &application
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: web, namespace: argocd }
      spec: { project: shop, source: { repoURL: "https://git.example/Shop/web.git" } }
    others:
      - &project
        apiVersion: argoproj.io/v1alpha1
        kind: AppProject
        metadata: { name: shop, namespace: argocd }
        spec: { sourceRepos: ["https://git.example/shop/*"] }
  - name: the project is unknown
    object: *application
  - name: a star alone covers everything
    object: &other { <<: *application, spec: { project: shop, source: { repoURL: "https://git.example/blog/web" } } }
    others: [{ <<: *project, spec: { sourceRepos: ["*"] } }]
  - name: two stars reach past a slash
    object: *other
    others: [{ <<: *project, spec: { sourceRepos: ["https://git.example/**"] } }]
  - name: both ways to write SSH
    object: { <<: *application, spec: { project: shop, source: { repoURL: "git@git.example:shop/web.git" } } }
    others: [{ <<: *project, spec: { sourceRepos: ["ssh://git@git.example/shop/web"] } }]
  - name: a denial allows the rest
    object: *other
    others: [{ <<: *project, spec: { sourceRepos: ["!https://git.example/shop/*"] } }]
  - name: a pattern holds a variable
    object: *other
    others: [{ <<: *project, spec: { sourceRepos: ["${REPOSITORY}"] } }]
  - name: the repository belongs to the project
    object: *other
    others:
      [
        *project,
        {
          apiVersion: v1,
          kind: Secret,
          metadata: { name: east, namespace: argocd, labels: { argocd.argoproj.io/secret-type: repository } },
          stringData: { project: shop, url: "https://git.example/blog/web" },
        },
      ]
  - name: a global project may allow it
    object: *other
    others:
      [
        *project,
        {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: argocd-cm, namespace: argocd },
          data: { globalProjects: "- projectName: all" },
        },
      ]
fail:
  - name: the repository is another team's
    object: *other
    others: [*project]
    findings: &refused
      - {
          at: /spec/source/repoURL,
          message: the project "shop" does not allow the repository "https://git.example/blog/web",
        }
  - name: one star stops at a slash
    object: *other
    others: [{ <<: *project, spec: { sourceRepos: ["https://git.example/*"] } }]
    findings: *refused
  - name: a denial wins
    object: *other
    others: [{ <<: *project, spec: { sourceRepos: ["*", "!https://git.example/blog/*"] } }]
    findings: *refused
  - name: one of several sources, whose password is not shown
    object:
      {
        <<: *application,
        spec:
          {
            project: shop,
            sources: [{ repoURL: "https://git.example/shop/web" }, { repoURL: "https://ann:hunter2@charts.example" }],
          },
      }
    others: [*project]
    findings:
      - { at: /spec/sources/1/repoURL, message: the project "shop" does not allow the repository "********" }
