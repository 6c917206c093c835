pass:
  - name: the host has a certificate
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        tls: [{ hosts: [shop.example.com], secretName: shop }]
        rules: [{ host: shop.example.com }]
  - name: a wildcard, and a rule without a host
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        tls: [{ hosts: ["*.example.com"] }]
        rules: [{ host: shop.example.com }, { host: "*.example.com" }, {}]
  - name: an entry without hosts covers all
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        tls: [{ secretName: default }]
        rules: [{ host: shop.example.com }]
  - name: TLS passes through to the backend
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example, annotations: { haproxy.org/ssl-passthrough: "true" } }
      spec:
        rules: [{ host: shop.example.com }]
  - name: the cloud's load balancer holds the certificate
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example, annotations: { networking.gke.io/managed-certificates: shop } }
      spec:
        rules: [{ host: shop.example.com }]
fail:
  - name: no tls
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        rules: [{ host: shop.example.com }]
    findings:
      - at: /spec/tls
        message: the Ingress has no tls
  - name: an empty list, with a default backend
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        tls: []
        defaultBackend: { service: { name: web, port: { number: 80 } } }
    findings:
      - at: /spec/tls
        message: the Ingress has no tls
  - name: a wildcard covers exactly one label
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        tls: [{ hosts: ["*.example.com"] }]
        rules: [{ host: example.com }, { host: eu.shop.example.com }]
    findings:
      - at: /spec/rules/0/host
        message: no tls entry covers the host "example.com"
      - at: /spec/rules/1/host
        message: no tls entry covers the host "eu.shop.example.com"
  - name: passthrough is turned off
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example, annotations: { nginx.ingress.kubernetes.io/ssl-passthrough: "false" } }
      spec:
        rules: [{ host: shop.example.com }]
    findings:
      - at: /spec/tls
        message: the Ingress has no tls
