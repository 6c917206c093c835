pass:
  - name: the reference names the repository's namespace
    object: &qualified
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: nats, namespace: messaging }
      spec:
        interval: 10m
        chart:
          spec: { chart: nats, sourceRef: { kind: HelmRepository, name: nats, namespace: flux-system } }
    others:
      - &repository
        apiVersion: source.toolkit.fluxcd.io/v1
        kind: HelmRepository
        metadata: { name: nats, namespace: flux-system }
        spec: { url: "https://charts.example/nats" }
  - name: the repository is beside the release, whatever its targetNamespace
    object:
      <<: *qualified
      metadata: { name: nats, namespace: flux-system }
      spec: { targetNamespace: messaging, chart: &chart { spec: { sourceRef: { kind: HelmRepository, name: nats } } } }
    others: [*repository]
  - name: a release without a namespace may be put in any
    object: { <<: *qualified, metadata: { name: nats }, spec: { chart: *chart } }
    others: [*repository]
  - name: so may a repository
    object: *qualified
    others: [{ <<: *repository, metadata: { name: nats } }]
  - name: bootstrapping makes flux-system
    object: &apps
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: { name: apps, namespace: flux-system }
      spec: { sourceRef: { kind: GitRepository, name: flux-system } }
  - name: a generator makes the artifact
    object: &fromArtifact { <<: *apps, spec: { sourceRef: { kind: ExternalArtifact, name: shop } } }
    others:
      - &generator
        apiVersion: source.extensions.fluxcd.io/v1beta1
        kind: ArtifactGenerator
        metadata: { name: monorepo, namespace: flux-system }
        spec: { artifacts: [{ name: blog }, { name: shop }] }
  - name: a generator names its artifacts after folders
    object: *fromArtifact
    others: [{ <<: *generator, spec: { pathPattern: "@repo/apps/{app}", artifacts: [{ name: "{app}" }] } }]
  - name: the reference holds a variable
    object: { <<: *apps, spec: { sourceRef: { kind: GitRepository, name: "${TENANT}" } } }
  - name: the repository's name holds a variable
    object: *qualified
    others: [{ <<: *repository, metadata: { name: "${CHART}", namespace: flux-system } }]
  - name: the repository's namespace holds a variable
    object: *qualified
    others: [{ <<: *repository, metadata: { name: nats, namespace: "${SOURCES}" } }]
  - name: the repository is declared to exist elsewhere
    object: *qualified
    settings: { elsewhere: [{ kinds: [HelmRepository] }] }
  - name: a kind that the field does not take is another rule's
    object: { <<: *apps, spec: { sourceRef: { kind: HelmRepository, name: nats } } }
fail:
  - name: the repository is in another namespace
    object: &unqualified
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: nats, namespace: messaging }
      spec:
        interval: 10m
        chart:
          spec: { chart: nats, sourceRef: { kind: HelmRepository, name: nats } }
    others: [*repository]
    findings:
      - &misplaced
        at: /spec/chart/spec/sourceRef/name
        message: the HelmRelease uses the HelmRepository "nats", which is not in the namespace "messaging" but in "flux-system"
    fixed: *qualified
  - name: with two candidates there is no fix
    object: *unqualified
    others: [*repository, { <<: *repository, metadata: { name: nats, namespace: staging } }]
    findings: [*misplaced]
  - name: a Kustomization's targetNamespace may move the repository
    object: *unqualified
    others: [*repository, &mover { <<: *apps, spec: { targetNamespace: messaging } }]
    findings: [{ <<: *misplaced, severity: warning }]
  - name: a stored repository has been moved already
    object: *unqualified
    others: [{ <<: *repository, metadata: { name: nats, namespace: flux-system, uid: "1" } }, *mover]
    findings: [*misplaced]
    fixed: *qualified
  - name: a Kustomization's own targetNamespace is not where it looks
    object: { <<: *apps, spec: { targetNamespace: shop, sourceRef: { kind: Bucket, name: shop } } }
    others: [{ apiVersion: source.toolkit.fluxcd.io/v1, kind: Bucket, metadata: { name: shop, namespace: shop } }]
    findings:
      - at: /spec/sourceRef/name
        message: the Kustomization uses the Bucket "shop", which is not in the namespace "flux-system" but in "shop"
    fixed: { <<: *apps, spec: { targetNamespace: shop, sourceRef: { kind: Bucket, name: shop, namespace: shop } } }
  - name: a source of another kind does not count
    object: { <<: *qualified, spec: { chartRef: { kind: OCIRepository, name: nats, namespace: flux-system } } }
    others: [*repository]
    findings:
      - at: /spec/chartRef/name
        message: the HelmRelease uses the OCIRepository "nats", which was not found in the namespace "flux-system"
  - name: flux-system is assumed only in its own namespace
    object: { <<: *apps, metadata: { name: apps, namespace: shop } }
    findings:
      - at: /spec/sourceRef/name
        message: the Kustomization uses the GitRepository "flux-system", which was not found in the namespace "shop"
  - name: the generator makes other artifacts
    object: *fromArtifact
    others: [{ <<: *generator, spec: { artifacts: [{ name: blog }] } }]
    findings:
      - at: /spec/sourceRef/name
        message: the Kustomization uses the ExternalArtifact "shop", which was not found in the namespace "flux-system"
