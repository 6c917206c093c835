pass:
  - name: three servers
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: nats }
      spec:
        chart: &chart { spec: { chart: nats } }
        values:
          config: { jetstream: &on { enabled: true }, cluster: { enabled: true, replicas: 3 } }
  - name: the default is three
    object: { <<: *release, spec: { chart: *chart, values: { config: { jetstream: *on, cluster: *on } } } }
  - name: no cluster
    object: { <<: *release, spec: { chart: *chart, values: { config: { jetstream: *on, cluster: { replicas: 1 } } } } }
  - name: no JetStream
    object:
      { <<: *release, spec: { chart: *chart, values: { config: { cluster: &lone { enabled: true, replicas: 1 } } } } }
  - name: valuesFrom sets the number
    object:
      <<: *release
      spec:
        chart: *chart
        values: &low { config: { jetstream: *on, cluster: *lone } }
        valuesFrom: [{ kind: ConfigMap, name: sizes, targetPath: config.cluster.replicas }]
  - name: a parameter turns the cluster off
    object: &application
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      spec:
        source:
          { chart: nats, helm: { valuesObject: *low, parameters: [{ name: config.cluster.enabled, value: "false" }] } }
fail:
  - name: a cluster of one
    object: { <<: *release, spec: { chart: *chart, values: *low } }
    findings:
      - at: /spec/values/config/cluster/replicas
        message: &message config.cluster.replicas is 1, but a JetStream cluster needs at least 2 servers
  - name: in a text
    object:
      <<: *application
      spec:
        source:
          chart: nats
          helm: { values: "config: {jetstream: {enabled: true}, cluster: {enabled: true, replicas: 1}}" }
    findings: [{ at: /spec/source/helm/values, message: *message }]
