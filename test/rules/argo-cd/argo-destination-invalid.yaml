pass:
  - name: a server
    object: &shop
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec: { project: shop, destination: { server: &server "https://kubernetes.default.svc", namespace: shop } }
  - name: a name, and an empty server
    object: { <<: *shop, spec: { project: shop, destination: { name: edge, server: "" } } }
  - name: a patch
    object: { <<: *shop, spec: { destination: { namespace: staging } } }
  - name: a patch of the project
    object: { <<: *shop, spec: { project: staging } }
  - name: a generator may leave one of the two empty
    object: &set
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { project: shop, destination: { server: "{{.server}}", name: "{{.name}}" } } } }
  - name: templatePatch may add it
    object:
      {
        <<: *set,
        spec: { template: &bare { spec: { project: shop, source: { path: web } } }, templatePatch: "spec: {{.extra}}" },
      }
  - name: a nested generator's template adds it
    object:
      <<: *set
      spec:
        template: *bare
        generators: [{ matrix: { generators: [{ list: { template: { spec: { destination: { name: edge } } } } }] } }]
fail:
  - name: both
    object: { <<: *shop, spec: { project: shop, destination: { server: *server, name: in-cluster, namespace: shop } } }
    findings:
      [{ at: /spec/destination/name, message: the Application has both destination.server and destination.name }]
  - name: neither
    object: { <<: *shop, spec: { project: shop, destination: { namespace: shop } } }
    findings:
      - { at: /spec/destination/server, message: the Application has neither destination.server nor destination.name }
  - name: a generator's blank template adds nothing
    object:
      <<: *set
      spec: { template: *bare, generators: [{ list: { template: { spec: { project: "", destination: {} } } } }] }
    findings:
      - at: /spec/template/spec/destination/server
        message: the template has neither destination.server nor destination.name
