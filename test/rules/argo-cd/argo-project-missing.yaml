pass:
  - name: the project is in Argo CD's namespace
    object: &web
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: web, namespace: shop }
      spec: { project: shop }
    others:
      [&project { apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: { name: shop, namespace: argocd } }]
  - name: the default project always exists
    object: { <<: *web, spec: { project: default } }
  - name: an empty name means the default
    object: { <<: *web, spec: { project: "" } }
  - name: a generator fills it in
    object:
      &set {
        apiVersion: argoproj.io/v1alpha1,
        kind: ApplicationSet,
        spec: { template: { spec: { project: "{{.team}}" } } },
      }
  - name: a project's name holds a variable
    object: *web
    others: [{ <<: *project, metadata: { name: "${TEAM}", namespace: argocd } }]
  - name: projects are declared to exist elsewhere
    object: *web
    settings: { elsewhere: [{ kinds: [AppProject] }] }
fail:
  - name: the project has another name
    object: *web
    others: [{ <<: *project, metadata: { name: shops, namespace: argocd } }]
    findings: [{ at: /spec/project, message: 'the Application is in the project "shop", which was not found' }]
  - name: a template's fixed project
    object: { <<: *set, spec: { template: { spec: { project: shop } } } }
    findings:
      [{ at: /spec/template/spec/project, message: 'the template is in the project "shop", which was not found' }]
