pass:
  - name: a registry with its type
    object: &registry
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: HelmRepository
      metadata: { name: acme }
      spec: { type: oci, url: &url "oci://registry.example/charts" }
  - name: a repository with an index
    object: { <<: *registry, spec: { url: "https://charts.example" } }
  - name: a variable
    object: { <<: *registry, spec: { type: oci, url: "${CHARTS_URL}" } }
fail:
  - name: a registry without its type
    object: { <<: *registry, spec: { url: *url } }
    findings: &untyped [{ at: /spec/type, message: "the HelmRepository has an oci:// URL, but not type: oci" }]
    fixed: *registry
  - name: the default type, written out
    object: { <<: *registry, spec: { type: default, url: *url } }
    findings: *untyped
    fixed: *registry
  - name: the type without the scheme
    object: { <<: *registry, spec: { type: oci, url: "https://registry.example/charts" } }
    findings: [{ at: /spec/url, message: "the HelmRepository has type: oci, but its URL does not start with oci://" }]
