pass:
  - name: the tag names a version
    object: &repository
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: OCIRepository
      metadata: { name: shop }
      spec: { interval: 10m, url: &url "oci://registry.example/shop", ref: { tag: 2.4.0 } }
  - name: a digest wins over the tag
    object: { <<: *repository, spec: { url: *url, ref: { tag: latest, digest: "sha256:0a1b" } } }
  - name: a range of versions
    object: { <<: *repository, spec: { url: *url, ref: { semver: 2.x } } }
  - name: a patch
    object: { <<: *repository, spec: { interval: 1m } }
fail:
  - name: no ref
    object: { <<: *repository, spec: { interval: 10m, url: *url } }
    findings: &latest [{ at: /spec/ref/tag, message: the OCIRepository follows the moving tag "latest" }]
  - name: the tag is latest
    object: { <<: *repository, spec: { url: *url, ref: { tag: latest } } }
    findings: *latest
