pass:
  - name: the chart has the keys
    delivery: &chart
      knownValues:
        - path: /spec/values
          keys:
            replicaCount: {}
            fullnameOverride: {}
            resources: {}
            image: { repository: {}, tag: {} }
            service: { httpPort: {}, port: {}, ipv4Pool: {} }
            ingress: { enabled: {}, hosts: {}, existingSecret: {} }
            mysql: {}
            reader: {}
            pools: { worker1: {}, zone-a: {}, shardA: {}, shardb: {} }
            podLabels: { component: {} }
            config: { settings.yaml: {}, LOG_LEVEL: {} }
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: web }
      spec: { values: { replicaCount: 2, image: { tag: 1.0.0 } } }
  - name: the chart is not known
    object: { <<: *release, spec: { values: { replicaCuont: 2 } } }
  - name: the release has no values
    delivery: *chart
    object: { <<: *release, spec: { resource: {} } }
  - name: no key of the chart is near
    delivery: *chart
    object: { <<: *release, spec: { values: { priorityClassName: high, resources: { limits: {} } } } }
  - name: the release sets both keys
    delivery: *chart
    object: { <<: *release, spec: { values: { resource: a, resources: {} } } }
  - name: the chart of another release in the file has a like key
    delivery:
      knownValues: [{ object: { kind: HelmRelease, name: db }, path: /spec/values, keys: { resources: {} } }]
    object: { <<: *release, spec: { values: { resource: a } } }
  - name: short words and other words
    delivery: *chart
    object:
      { <<: *release, spec: { values: { mssql: {}, leader: {}, egress: {}, service: { httpsPort: 1, sort: a } } } }
  - name: a chart may take a word and its plural
    delivery: *chart
    object: { <<: *release, spec: { values: { ingress: { host: a, existingSecrets: [] }, service: { ports: [] } } } }
  - name: names that are counted up
    delivery: *chart
    object:
      <<: *release
      spec: { values: { pools: { worker2: {}, zone-b: {}, shardC: {}, shardd: {} }, service: { ipv6Pool: a } } }
  - name: names that the user chooses
    delivery: *chart
    object:
      <<: *release
      spec: { values: { podLabels: { components: a }, config: { setting.yaml: a, LOG_LEVELS: a } } }
fail:
  - name: the chart has replicaCount
    delivery: *chart
    object: { <<: *release, spec: { values: { replicaCuont: 2 } } }
    findings:
      - {
          at: /spec/values/replicaCuont,
          message: 'the chart has no value "replicaCuont" here; did you mean "replicaCount"?',
        }
  - name: a letter is missing, added or wrong, at any depth
    delivery: *chart
    object:
      <<: *release
      spec: { values: { resource: {}, ingress: { enable: true }, image: { repositery: a }, serrvice: {} } }
    findings:
      - { at: /spec/values/resource, message: 'the chart has no value "resource" here; did you mean "resources"?' }
      - { at: /spec/values/ingress/enable, message: 'the chart has no value "enable" here; did you mean "enabled"?' }
      - {
          at: /spec/values/image/repositery,
          message: 'the chart has no value "repositery" here; did you mean "repository"?',
        }
      - { at: /spec/values/serrvice, message: 'the chart has no value "serrvice" here; did you mean "service"?' }
  - name: the delivery names the release
    delivery:
      knownValues: [{ object: { kind: HelmRelease, name: web }, path: /spec/values, keys: { resources: {} } }]
    object: { <<: *release, spec: { values: { resource: a } } }
    findings:
      - { at: /spec/values/resource, message: 'the chart has no value "resource" here; did you mean "resources"?' }
  - name: other letter case or separators
    delivery: *chart
    object: { <<: *release, spec: { values: { fullNameOverride: web, replica_count: 2 } } }
    findings:
      - at: /spec/values/fullNameOverride
        message: the chart has no value "fullNameOverride" here; did you mean "fullnameOverride"?
      - at: /spec/values/replica_count
        message: the chart has no value "replica_count" here; did you mean "replicaCount"?
