pass:
  - name: whole bytes
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 1.5Gi } } }]
  - name: an operator's finalizer
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: shop
        namespace: argocd
        finalizers: [resources-finalizer.argocd.argoproj.io]
  - name: a certificate that is filled in later
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: tls }
      type: kubernetes.io/tls
      stringData: { tls.crt: "${CERTIFICATE}", tls.key: "${KEY}" }
fail:
  - name: a fraction of a byte
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 1.1Gi } } }]
    findings:
      - at: /spec/containers/0/resources/limits/memory
        message: container "app" sets resources.limits.memory to "1.1Gi", which is no whole number of bytes
  - name: a key is never shown
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: tls }
      type: kubernetes.io/tls
      stringData: { tls.crt: "${CERTIFICATE}", tls.key: hunter2 }
    findings:
      - at: /stringData/tls.key
        message: the Secret sets stringData["tls.key"], which is no private key in PEM
  - name: a finalizer of one word
    object:
      apiVersion: example.com/v1
      kind: Pool
      metadata: { name: a, namespace: shop, finalizers: [cleanup] }
    findings:
      - at: /metadata/finalizers/0
        message: the Pool sets metadata.finalizers[0] to "cleanup", which has no domain
        severity: warning
