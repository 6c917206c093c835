pass:
  - name: the ConfigMap has the key
    pod: &needsKey
      containers:
        - name: app
          env: [{ name: MODE, valueFrom: { configMapKeyRef: { name: settings, key: mode } } }]
    others: [&settings { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { mode: fast } }]
  - name: the key is binary
    pod: *needsKey
    others: [{ <<: *settings, data: { size: big }, binaryData: { mode: AA== } }]
  - name: an empty one is for a controller to fill
    pod: *needsKey
    others: [{ <<: *settings, data: {} }]
  - name: one of two with the name has the key
    filesOnly: true
    pod: *needsKey
    others: [&lacking { <<: *settings, data: { size: big } }, *settings]
  - name: optional references
    pod:
      containers:
        - name: app
          envFrom: [{ secretRef: { name: extra, optional: true } }]
          env: [{ name: MODE, valueFrom: { configMapKeyRef: { name: settings, key: mode, optional: true } } }]
      volumes: [{ name: extra, configMap: { name: extra, optional: true } }]
    others: [*lacking]
  - name: a missing pull secret stops no pod
    pod: { imagePullSecrets: [{ name: registry }], containers: [{ name: app }] }
  - name: every namespace has the cluster's certificate
    pod: { volumes: [{ name: api, projected: { sources: [{ configMap: { name: kube-root-ca.crt } }] } }] }
  - name: a placeholder
    pod: { volumes: [{ name: settings, configMap: { name: "${NAME}" } }] }
  - name: a Secret's key in stringData
    object: &needsSecret
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec:
        { containers: [{ name: app, env: [{ name: T, valueFrom: { secretKeyRef: { name: db-login, key: token } } }] }] }
    others:
      [
        &secret {
          apiVersion: v1,
          kind: Secret,
          metadata: { name: db-login, namespace: shop },
          stringData: { token: x },
        },
      ]
  - name: Kubernetes fills in a token Secret
    object: *needsSecret
    others: [{ <<: *secret, type: kubernetes.io/service-account-token, stringData: { note: x } }]
  - name: Secrets are declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [Secret] }] }
    object: *needsSecret
  - name: controllers make the Secrets
    filesOnly: true
    pod:
      volumes:
        - { name: a, secret: { secretName: from-certificate } }
        - { name: b, secret: { secretName: from-external } }
        - { name: c, secret: { secretName: from-target } }
        - { name: d, secret: { secretName: from-cluster } }
        - { name: e, secret: { secretName: from-sealed } }
        - { name: f, secret: { secretName: from-csi } }
        - { name: g, secret: { secretName: from-sops } }
        - { name: h, secret: { secretName: from-vault } }
        - { name: i, secret: { secretName: from-crossplane } }
        - { name: j, secret: { secretName: from-ingress } }
        - { name: k, secret: { secretName: from-openshift } }
        - { name: l, configMap: { name: from-bundle } }
    others:
      - { apiVersion: cert-manager.io/v1, kind: Certificate, spec: { secretName: from-certificate } }
      - { apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: { name: from-external } }
      - { apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: { target: { name: from-target } } }
      - { apiVersion: external-secrets.io/v1, kind: ClusterExternalSecret, spec: { externalSecretName: from-cluster } }
      - { apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: { name: from-sealed } }
      - {
          apiVersion: secrets-store.csi.x-k8s.io/v1,
          kind: SecretProviderClass,
          spec: { secretObjects: [{ secretName: from-csi }] },
        }
      - { apiVersion: isindir.github.com/v1alpha3, kind: SopsSecret, spec: { secretTemplates: [{ name: from-sops }] } }
      - {
          apiVersion: secrets.hashicorp.com/v1beta1,
          kind: VaultStaticSecret,
          spec: { destination: { name: from-vault } },
        }
      - { apiVersion: example.com/v1, kind: Bucket, spec: { writeConnectionSecretToRef: { name: from-crossplane } } }
      - apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata: { annotations: { cert-manager.io/issuer: ca } }
        spec: { tls: [{ secretName: from-ingress }] }
      - apiVersion: v1
        kind: Service
        metadata: { annotations: { service.beta.openshift.io/serving-cert-secret-name: from-openshift } }
      - { apiVersion: trust.cert-manager.io/v1alpha1, kind: Bundle, metadata: { name: from-bundle } }
  - name: an operator names the Secret after its resource
    filesOnly: true
    object: *needsSecret
    others: [{ apiVersion: example.com/v1, kind: Database, metadata: { name: db, namespace: shop } }]
fail:
  - name: the ConfigMap lacks the key
    pod: *needsKey
    others: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { Mode: fast } }]
    findings:
      - at: /containers/0/env/0/valueFrom/configMapKeyRef/key
        message: container "app" needs the key "mode", which the ConfigMap "settings" does not have
  - name: one finding for a ConfigMap that is used twice
    pod:
      initContainers: [{ name: setup, envFrom: [{ configMapRef: { name: settings, optional: false } }] }]
      volumes: [{ name: settings, configMap: { name: settings } }]
    findings:
      - at: /initContainers/0/envFrom/0/configMapRef/name
        message: init container "setup" needs the ConfigMap "settings", which was not found
  - name: an item of a projected volume
    pod:
      { volumes: [{ name: all, projected: { sources: [{ configMap: { name: settings, items: [{ key: size }] } }] } }] }
    others: [*settings]
    findings:
      - at: /volumes/0/projected/sources/0/configMap/items/0/key
        message: volume "all" needs the key "size", which the ConfigMap "settings" does not have
  - name: the Secret is in another namespace
    object: *needsSecret
    others: [{ <<: *secret, metadata: { name: db-login, namespace: blog } }]
    findings: &noSecret
      - at: /spec/containers/0/env/0/valueFrom/secretKeyRef/name
        message: container "app" needs the Secret "db-login", which was not found
  - name: an ExternalSecret of that name makes another
    object: *needsSecret
    others:
      [
        {
          apiVersion: external-secrets.io/v1,
          kind: ExternalSecret,
          metadata: { name: db-login },
          spec: { target: { name: other } },
        },
      ]
    findings: *noSecret
  - name: a whole Secret
    filesOnly: true
    pod: { volumes: [{ name: tls, secret: { secretName: web-tls } }] }
    findings:
      [{ at: /volumes/0/secret/secretName, message: 'volume "tls" needs the Secret "web-tls", which was not found' }]
