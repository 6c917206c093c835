pass:
  - name: a source has the ref
    object: &shop
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec:
        sources:
          - &chart { repoURL: "https://charts.example", chart: shop, helm: { valueFiles: [$values/shop.yaml] } }
          - { repoURL: &git "https://git.example/config", ref: values }
  - name: files that need no ref
    object:
      { <<: *shop, spec: { sources: [{ helm: { valueFiles: [env/$ARGOCD_ENV_TIER.yaml, "${DIR}/shop.yaml"] } }] } }
  - name: a file that is named after the Application
    object: { <<: *shop, spec: { sources: [{ helm: { valueFiles: [$ARGOCD_APP_NAME.yaml] } }] } }
  - name: a single source expands a variable instead
    object: { <<: *shop, spec: { source: *chart } }
  - name: a generator fills in the ref
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { sources: [*chart, { repoURL: *git, ref: "{{.ref}}" }] } } }
fail:
  - name: the ref has another name
    object: { <<: *shop, spec: { sources: [*chart, { repoURL: *git, ref: config }] } }
    findings:
      - at: /spec/sources/0/helm/valueFiles/0
        message: the file "$values/shop.yaml" needs a source with the ref "values", and there is none
  - name: the ref is on a chart
    object: { <<: *shop, spec: { sources: [{ <<: *chart, ref: values }] } }
    findings:
      - at: /spec/sources/0/helm/valueFiles/0
        message: the file "$values/shop.yaml" refers to a chart, from which Argo CD cannot read files
  - name: a file parameter
    object: { <<: *shop, spec: { sources: [{ helm: { fileParameters: [{ name: motd, path: $texts/motd }] } }] } }
    findings:
      - at: /spec/sources/0/helm/fileParameters/0/path
        message: the file "$texts/motd" needs a source with the ref "texts", and there is none
