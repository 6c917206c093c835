pass:
  - name: a range within one major version
    object: &ranged
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: shop }
      spec:
        chart:
          spec: { chart: shop, version: 2.x, sourceRef: &repository { kind: HelmRepository, name: acme } }
  - name: a chart from Git has no version to choose
    object: { <<: *ranged, spec: { chart: { spec: { version: "*", sourceRef: { kind: GitRepository, name: acme } } } } }
  - name: an exact version
    parameters: &exact { exact: true }
    object: { <<: *ranged, spec: { chart: { spec: { version: 2.10.1, sourceRef: *repository } } } }
  - name: an exact version with a prefix and a suffix
    parameters: *exact
    object: { <<: *ranged, spec: { chart: { spec: { version: v2.0.0-rc.1+b7, sourceRef: *repository } } } }
  - name: a variable
    parameters: *exact
    object: { <<: *ranged, spec: { chart: { spec: { version: "${VERSION}", sourceRef: *repository } } } }
fail:
  - name: no version
    object: { <<: *ranged, spec: { chart: { spec: { chart: shop, sourceRef: *repository } } } }
    findings: &newest [{ at: /spec/chart/spec/version, message: the HelmRelease takes the newest version of its chart }]
  - name: the default, written out
    object: { <<: *ranged, spec: { chart: { spec: { version: "*", sourceRef: *repository } } } }
    findings: *newest
  - name: a range where one version is wanted
    parameters: *exact
    object: *ranged
    findings: [{ at: /spec/chart/spec/version, message: the chart version "2.x" is a range }]
  - name: a range that starts like a version
    parameters: *exact
    object: { <<: *ranged, spec: { chart: { spec: { version: 2.0.0-0 || 3.0.0, sourceRef: *repository } } } }
    findings: [{ at: /spec/chart/spec/version, message: the chart version "2.0.0-0 || 3.0.0" is a range }]
