pass:
  - name: the Issuer is in the same namespace
    object: &certificate
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata: { name: web, namespace: shop }
      spec: { issuerRef: { name: acme } }
    others:
      - &issuer { apiVersion: cert-manager.io/v1, kind: Issuer, metadata: { name: acme, namespace: shop } }
  - name: a ClusterIssuer
    object: { <<: *certificate, spec: { issuerRef: { kind: ClusterIssuer, name: acme } } }
    others: &shared [{ <<: *issuer, kind: ClusterIssuer, metadata: { name: acme } }]
  - name: an external issuer
    object: { <<: *certificate, spec: { issuerRef: { group: certmanager.step.sm, kind: Issuer, name: step } } }
  - name: the reference holds a variable
    object: { <<: *certificate, spec: { issuerRef: { name: "acme-${STAGE}" } } }
  - name: the issuer's name holds a variable
    object: *certificate
    filesOnly: true
    others: [{ <<: *issuer, metadata: { name: "${ISSUER}", namespace: shop } }]
  - name: an Ingress in an input without issuers
    filesOnly: true
    object: &ingress
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: shop, annotations: { cert-manager.io/issuer: acme } }
  - name: an Ingress beside its Issuer
    object: *ingress
    others: [*issuer]
fail:
  - name: the Issuer is in another namespace
    object: *certificate
    others: [{ <<: *issuer, metadata: { name: acme, namespace: cert-manager } }]
    findings:
      - at: /spec/issuerRef/name
        message: the Certificate uses the Issuer "acme", which is not in the namespace "shop" but in "cert-manager"
  - name: the kind is left out
    object: *certificate
    others: *shared
    findings:
      - at: /spec/issuerRef/name
        message: the Certificate uses the Issuer "acme", which was not found in the namespace "shop"
  - name: an Ingress has the annotation for the other kind
    object: *ingress
    others: *shared
    findings:
      - at: /metadata/annotations/cert-manager.io~1issuer
        message: the Issuer that the annotation cert-manager.io/issuer names was not found
