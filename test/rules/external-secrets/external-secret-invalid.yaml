pass:
  - name: a store and what to fetch from it
    object: &secret
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      spec: &spec
        secretStoreRef: &store { kind: ClusterSecretStore, name: vault }
        refreshInterval: 24h
        dataFrom: &entries [{ extract: { key: web } }]
  - name: a generator needs no store
    object:
      {
        <<: *secret,
        spec:
          {
            refreshInterval: "0",
            dataFrom: [{ sourceRef: &generator { generatorRef: { kind: Password, name: db } } }],
          },
      }
  - name: a patch of the store
    object: { <<: *secret, spec: { secretStoreRef: *store } }
  - name: a patch of the entries
    object: { <<: *secret, spec: { dataFrom: *entries } }
  - name: the interval is a variable
    object: { <<: *secret, spec: { <<: *spec, refreshInterval: "${INTERVAL}" } }
  - name: keys may repeat under another deletion policy
    object:
      {
        <<: *secret,
        spec:
          { <<: *spec, target: { deletionPolicy: Delete }, data: &twice [{ secretKey: user }, { secretKey: user }] },
      }
  - name: a template may write any part of another kind
    object:
      {
        <<: *secret,
        spec:
          {
            <<: *spec,
            target:
              { manifest: { apiVersion: v1, kind: ConfigMap }, template: &deep { templateFrom: [{ target: spec.a }] } },
          },
      }
fail:
  - name: an interval in days
    object: { <<: *secret, spec: { <<: *spec, refreshInterval: 1d } }
    findings:
      - at: /spec/refreshInterval
        message: the ExternalSecret sets spec.refreshInterval to "1d", which is no duration
  - name: nothing to fetch
    object: { <<: *secret, spec: { <<: *spec, dataFrom: [] } }
    findings:
      - at: /spec
        message: the ExternalSecret sets spec without data or dataFrom
  - name: the field of the store is misspelt
    object: { <<: *secret, spec: { secretStorRef: *store, dataFrom: *entries } }
    findings:
      - at: /spec/secretStoreRef/name
        message: the ExternalSecret has no spec.secretStoreRef.name
  - name: two sources in one entry
    object:
      {
        <<: *secret,
        spec:
          {
            <<: *spec,
            dataFrom: [{ extract: { key: web }, find: { path: web } }, { extract: { key: db }, sourceRef: *generator }],
          },
      }
    findings:
      - at: /spec/dataFrom/0/find
        message: the ExternalSecret sets spec.dataFrom[0].find, which cannot go with extract
      - at: /spec/dataFrom/1/sourceRef/generatorRef
        message: the ExternalSecret sets spec.dataFrom[1].sourceRef.generatorRef, which cannot go with extract or find
  - name: a repeated key
    object: { <<: *secret, spec: { <<: *spec, data: *twice } }
    findings:
      - at: /spec/data/1/secretKey
        message: the ExternalSecret sets spec.data[1].secretKey to "********", which is taken already
  - name: it would delete a Secret that it does not own
    object: { <<: *secret, spec: { <<: *spec, target: { creationPolicy: Merge, deletionPolicy: Delete } } }
    findings:
      - at: /spec/target/deletionPolicy
        message: 'the ExternalSecret sets spec.target.deletionPolicy to "Delete", which needs creationPolicy: Owner'
  - name: a bootstrap token
    object: { <<: *secret, spec: { <<: *spec, target: { template: { type: bootstrap.kubernetes.io/token } } } }
    findings:
      - at: /spec/target/template/type
        message: the ExternalSecret sets spec.target.template.type to "bootstrap.kubernetes.io/token", which would make a token of Kubernetes
  - name: the spec within a ClusterExternalSecret
    object:
      {
        <<: *secret,
        kind: ClusterExternalSecret,
        spec: { externalSecretSpec: { <<: *spec, target: { template: *deep } } },
      }
    findings:
      - at: /spec/externalSecretSpec/target/template/templateFrom/0/target
        message: the ClusterExternalSecret sets spec.externalSecretSpec.target.template.templateFrom[0].target to "spec.a", which is no part of a Secret that a template may write
