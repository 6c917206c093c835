pass:
  - name: a Secret registers the cluster
    object: &byName
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop, namespace: argocd }
      spec: { destination: { name: edge, namespace: shop } }
    others:
      - &secret
        apiVersion: v1
        kind: Secret
        metadata: { name: cluster-1, namespace: argocd, labels: &labels { argocd.argoproj.io/secret-type: cluster } }
        stringData: { name: edge, server: "https://edge.example/" }
  - name: trailing slashes do not count
    object: &byServer { <<: *byName, spec: { destination: { server: "https://edge.example" } } }
    others: [*secret]
  - name: data is decoded
    object: { <<: *byName, spec: { destination: { name: zürich } } }
    others: [{ <<: *secret, stringData: {}, data: { name: esO8cmljaA== } }]
  - name: Argo CD's own server
    object: { <<: *byName, spec: { destination: { server: "https://kubernetes.default.svc/" } } }
  - name: Argo CD's own name
    object: { <<: *byName, spec: { destination: { name: in-cluster } } }
  - name: an encrypted Secret may be any cluster
    object: *byServer
    others: [{ <<: *secret, stringData: { server: "ENC[AES256_GCM,data:AA==]" } }]
  - name: an ExternalSecret may make any cluster's Secret
    object: *byName
    filesOnly: true
    others:
      - apiVersion: external-secrets.io/v1
        kind: ExternalSecret
        metadata: { name: cluster-east, namespace: argocd }
        spec: { target: { template: { metadata: { labels: *labels } } } }
  - name: a generator fills it in
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { destination: { server: "{{.server}}" } } } }
  - name: both fields are another rule's
    object: { <<: *byName, spec: { destination: { name: edge, server: "https://edge.example" } } }
fail:
  - name: the Secret's own name does not count
    object: *byName
    others:
      - <<: *secret
        metadata: { name: edge, namespace: argocd, labels: *labels }
        stringData: { name: edge-eu, server: "https://edge.example" }
    findings: &unnamed [{ at: /spec/destination/name, message: no cluster Secret was found with the name "edge" }]
  - name: the Secret lacks the label
    object: *byServer
    others: [{ <<: *secret, metadata: { name: cluster-1, namespace: argocd } }]
    findings:
      - { at: /spec/destination/server, message: 'no cluster Secret was found with the server "https://edge.example"' }
  - name: stringData wins
    object: *byName
    others: [{ <<: *secret, stringData: { name: core }, data: { name: ZWRnZQ== } }]
    findings: *unnamed
