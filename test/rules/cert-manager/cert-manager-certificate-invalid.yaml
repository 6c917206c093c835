pass:
  - name: a name, an issuer and a Secret
    object: &certificate
      apiVersion: cert-manager.io/v1
      kind: Certificate
      spec: &spec
        secretName: shop-tls
        issuerRef: { kind: ClusterIssuer, name: acme }
        dnsNames: [shop.example.com]
  - name: a renewal before the expiry
    object: { <<: *certificate, spec: { <<: *spec, duration: 1.5h, renewBefore: 5m } }
  - name: an external issuer
    object:
      {
        <<: *certificate,
        spec: { <<: *spec, issuerRef: { group: awspca.cert-manager.io, kind: AWSPCAIssuer, name: ca } },
      }
  - name: variables
    object:
      {
        <<: *certificate,
        spec:
          {
            <<: *spec,
            secretName: "${DOMAIN/./-}-tls",
            duration: "${LIFETIME}",
            renewBefore: 3000h,
            ipAddresses: ["${IP}"],
          },
      }
  - name: a key and its signature
    object:
      {
        <<: *certificate,
        spec: { <<: *spec, privateKey: { algorithm: ECDSA, size: 384 }, signatureAlgorithm: ECDSAWithSHA384 },
      }
  - name: a patch
    object: { <<: *certificate, spec: { privateKey: { size: 384 } } }
  - name: the annotation for the CA injector
    object:
      {
        <<: *certificate,
        spec: { <<: *spec, secretTemplate: { annotations: { cert-manager.io/allow-direct-injection: "true" } } },
      }
fail:
  - name: a duration in days
    object: { <<: *certificate, spec: { <<: *spec, duration: 90d } }
    findings:
      - at: /spec/duration
        message: the Certificate sets spec.duration to "90d", which is no duration
  - name: no name to certify
    object: { <<: *certificate, spec: { <<: *spec, dnsNames: [] } }
    findings:
      - at: /spec
        message: the Certificate sets spec without dnsNames, commonName, ipAddresses, uris, emailAddresses, otherNames or literalSubject
  - name: too short
    object: { <<: *certificate, spec: { <<: *spec, duration: 30m, renewBefore: 1m } }
    findings:
      - at: /spec/duration
        message: the Certificate sets spec.duration to "30m", which is shorter than 1h
      - at: /spec/renewBefore
        message: the Certificate sets spec.renewBefore to "1m", which is shorter than 5m
  - name: a renewal at the default expiry
    object: { <<: *certificate, spec: { <<: *spec, renewBefore: 2160h } }
    findings:
      - at: /spec/renewBefore
        message: the Certificate sets spec.renewBefore to "2160h", which is not shorter than the duration
  - name: a percentage that leaves no time
    object: { <<: *certificate, spec: { <<: *spec, duration: 1h, renewBeforePercentage: 99 } }
    findings:
      - at: /spec/renewBeforePercentage
        message: the Certificate sets spec.renewBeforePercentage to 99, which is not above 0, or leaves less than 5m of the duration
  - name: an external issuer without its group
    object: { <<: *certificate, spec: { <<: *spec, issuerRef: { kind: AWSPCAIssuer, name: ca } } }
    findings:
      - at: /spec/issuerRef/kind
        message: the Certificate sets spec.issuerRef.kind to "AWSPCAIssuer", which is no kind of cert-manager's
  - name: the size and signature of another algorithm
    object: { <<: *certificate, spec: { <<: *spec, privateKey: { size: 256 }, signatureAlgorithm: PureEd25519 } }
    findings:
      - at: /spec/privateKey/size
        message: the Certificate sets spec.privateKey.size to 256, which is below 2048
      - at: /spec/signatureAlgorithm
        message: the Certificate sets spec.signatureAlgorithm to "PureEd25519", which is not supported
  - name: names of the wrong form
    object:
      {
        <<: *certificate,
        spec: { <<: *spec, secretName: Shop_TLS, ipAddresses: [192.0.2.0/24], emailAddresses: [ann] },
      }
    findings:
      - at: /spec/secretName
        message: the Certificate sets spec.secretName to "Shop_TLS", which is not a DNS subdomain
      - at: /spec/ipAddresses/0
        message: the Certificate sets spec.ipAddresses[0] to "192.0.2.0/24", which is not an IP address
      - at: /spec/emailAddresses/0
        message: the Certificate sets spec.emailAddresses[0] to "ann", which is no bare email address
  - name: two subjects
    object: { <<: *certificate, spec: { <<: *spec, literalSubject: CN=shop, commonName: shop } }
    findings:
      - at: /spec/commonName
        message: the Certificate sets spec.commonName, which cannot go with literalSubject
  - name: two passwords, of which none is shown
    object:
      {
        <<: *certificate,
        spec: { <<: *spec, keystores: { jks: { create: true, password: hunter2, passwordSecretRef: { name: jks } } } },
      }
    findings:
      - at: /spec/keystores/jks/password
        message: the Certificate sets spec.keystores.jks.password, which cannot go with passwordSecretRef
  - name: an annotation of cert-manager's
    object: { <<: *certificate, spec: { <<: *spec, secretTemplate: { annotations: { cert-manager.io/issuer: acme } } } }
    findings:
      - at: /spec/secretTemplate/annotations/cert-manager.io~1issuer
        message: the Certificate has the key spec.secretTemplate.annotations["cert-manager.io/issuer"], which is cert-manager's own
