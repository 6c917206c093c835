pass:
  - name: an ACME account with one solver
    object: &issuer
      apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      spec:
        acme: &acme
          server: https://acme.example.com/directory
          privateKeySecretRef: { name: account }
          solvers: [{ http01: &http { ingress: { ingressClassName: nginx } } }]
  - name: a type without fields
    object: { <<: *issuer, spec: { selfSigned: {} } }
  - name: a patch
    object: { <<: *issuer, spec: { acme: { server: "https://staging.example.com" } } }
  - name: a token
    object:
      {
        <<: *issuer,
        spec:
          {
            acme:
              {
                <<: *acme,
                solvers: [{ dns01: &dns { cloudflare: { apiTokenSecretRef: { name: dns, key: token } } } }],
              },
          },
      }
  - name: Azure's managed identity
    object:
      {
        <<: *issuer,
        spec:
          {
            acme:
              {
                <<: *acme,
                solvers:
                  [
                    {
                      dns01:
                        { azureDNS: { subscriptionID: a, resourceGroupName: b, managedIdentity: { clientID: c } } },
                    },
                  ],
              },
          },
      }
  - name: Vault
    object:
      {
        <<: *issuer,
        spec:
          {
            vault:
              {
                server: "https://vault",
                path: pki/sign/web,
                auth: { kubernetes: { role: web, serviceAccountRef: { name: web } } },
              },
          },
      }
fail:
  - name: both challenges in one solver
    object: { <<: *issuer, spec: { acme: { <<: *acme, solvers: [{ http01: *http, dns01: *dns }] } } }
    findings:
      - at: /spec/acme/solvers/0/dns01
        message: the ClusterIssuer sets spec.acme.solvers[0].dns01, which cannot go with http01
  - name: two types
    object: { <<: *issuer, spec: { ca: { secretName: root }, selfSigned: {} } }
    findings:
      - at: /spec/selfSigned
        message: the ClusterIssuer sets spec.selfSigned, which cannot go with ca
  - name: a type that is null
    object: { <<: *issuer, spec: { selfSigned: null } }
    findings:
      - at: /spec
        message: the ClusterIssuer sets spec without acme, ca, selfSigned, vault or venafi
  - name: two ways to name the class
    object:
      {
        <<: *issuer,
        spec: { acme: { <<: *acme, solvers: [{ http01: { ingress: { class: nginx, ingressClassName: nginx } } }] } },
      }
    findings:
      - at: /spec/acme/solvers/0/http01/ingress/class
        message: the ClusterIssuer sets spec.acme.solvers[0].http01.ingress.class, which cannot go with ingressClassName
  - name: an API key without its key and email
    object:
      {
        <<: *issuer,
        spec: { acme: { <<: *acme, solvers: [{ dns01: { cloudflare: { apiKeySecretRef: { name: dns } } } }] } },
      }
    findings:
      - at: /spec/acme/solvers/0/dns01/cloudflare/apiKeySecretRef/key
        message: the ClusterIssuer has no spec.acme.solvers[0].dns01.cloudflare.apiKeySecretRef.key
      - at: /spec/acme/solvers/0/dns01/cloudflare/email
        message: the ClusterIssuer has no spec.acme.solvers[0].dns01.cloudflare.email
  - name: no account key
    object: { <<: *issuer, spec: { acme: { <<: *acme, privateKeySecretRef: null } } }
    findings:
      - at: /spec/acme/privateKeySecretRef/name
        message: the ClusterIssuer has no spec.acme.privateKeySecretRef.name
  - name: Vault without credentials
    object:
      { <<: *issuer, spec: { vault: { server: "https://vault", path: pki, auth: { kubernetes: { role: web } } } } }
    findings:
      - at: /spec/vault/auth/kubernetes
        message: the ClusterIssuer sets spec.vault.auth.kubernetes without secretRef or serviceAccountRef
