pass:
  - name: a branch is named
    object:
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: GitRepository
      spec: { url: "https://git.example/shop", ref: { branch: main } }
  - name: a range of versions
    object: { apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: { ref: { semver: 1.x } } }
  - name: a full reference
    object: { apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: { ref: { name: refs/heads/main } } }
  - name: a value of the wrong type is skipped
    object: { apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: { ref: main } }
  - name: a kind of the same name in another group
    object: { apiVersion: example.com/v1, kind: GitRepository, spec: {} }
fail:
  - name: no ref
    object:
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: GitRepository
      spec: { url: "https://git.example/shop" }
    findings: &missing
      - { at: /spec/ref, message: 'the GitRepository names no ref, so Flux uses the branch "master"' }
  - name: an empty ref
    object: { apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: { ref: {} } }
    findings: *missing
  - name: an empty branch
    object: { apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: { ref: { branch: "" } } }
    findings: *missing
