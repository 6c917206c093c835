pass:
  - name: the number is quoted
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: nats }
      spec:
        chart: &chart { spec: { chart: nats } }
        values: { container: { env: { GOMAXPROCS: "4" } } }
  - name: a map
    object:
      <<: *release
      spec:
        { chart: *chart, values: { container: { env: { TOKEN: { valueFrom: { secretKeyRef: { name: nats } } } } } } }
  - name: a parameter replaces the value
    object: &application
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      spec:
        source:
          chart: nats
          helm:
            values: &text "container: {env: {DEBUG: yes}}"
            parameters: [{ name: container.env.DEBUG, value: "true", forceString: true }]
fail:
  - name: a number
    object: { <<: *release, spec: { chart: *chart, values: { container: { env: { GOMAXPROCS: 4 } } } } }
    findings:
      - at: /spec/values/container/env/GOMAXPROCS
        message: container.env.GOMAXPROCS is a number, but the chart takes only a string or a map
    fixed: *release
  - name: a boolean in a text
    object: { <<: *application, spec: { source: { chart: nats, helm: { values: *text } } } }
    findings:
      - at: /spec/source/helm/values
        message: container.env.DEBUG is a boolean, but the chart takes only a string or a map
  - name: the other containers, and no fix for a list or a secret
    object:
      <<: *release
      spec:
        chart: *chart
        values:
          reloader: &list { env: { HOSTS: [a, b] } }
          promExporter: *list
          natsBox: { container: { env: { NATS_PASSWORD: 1234 } } }
    findings:
      - at: /spec/values/reloader/env/HOSTS
        message: reloader.env.HOSTS is a list, but the chart takes only a string or a map
      - at: /spec/values/promExporter/env/HOSTS
        message: promExporter.env.HOSTS is a list, but the chart takes only a string or a map
        severity: warning
      - at: /spec/values/natsBox/container/env/NATS_PASSWORD
        message: natsBox.container.env.NATS_PASSWORD is a number, but the chart takes only a string or a map
