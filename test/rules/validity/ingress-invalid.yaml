pass:
  - name: a host and a path
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: shop.example.com
            http:
              paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
  - name: a wildcard, and a path that the controller defines
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: "*.example.com"
            http:
              paths: [{ pathType: ImplementationSpecific, backend: { service: { name: web, port: { number: 80 } } } }]
  - name: a default backend alone
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        defaultBackend: { service: { name: web, port: { name: http } } }
fail:
  - name: a relative path
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: shop.example.com
            http:
              paths: [{ path: api, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
    findings:
      - at: /spec/rules/0/http/paths/0/path
        message: the Ingress sets spec.rules[0].http.paths[0].path to "api", which is not an absolute path
  - name: a double slash
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: shop.example.com
            http:
              paths: [{ path: /api//v1, pathType: Exact, backend: { service: { name: web, port: { number: 80 } } } }]
    findings:
      - at: /spec/rules/0/http/paths/0/path
        message: the Ingress sets spec.rules[0].http.paths[0].path to "/api//v1", which holds //, %2F or a segment of dots
  - name: no type of path
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: shop.example.com
            http:
              paths: [{ path: /, backend: { service: { name: web, port: { number: 80 } } } }]
    findings:
      - at: /spec/rules/0/http/paths/0/pathType
        message: the Ingress has no spec.rules[0].http.paths[0].pathType
  - name: a host with a port
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: shop.example.com:443
            http:
              paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
    findings:
      - at: /spec/rules/0/host
        message: the Ingress sets spec.rules[0].host to "shop.example.com:443", which is not a host name
  - name: an address for a host
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        rules:
          - host: 192.0.2.1
            http:
              paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
    findings:
      - at: /spec/rules/0/host
        message: the Ingress sets spec.rules[0].host to "192.0.2.1", which is an IP address
  - name: nothing to route
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        ingressClassName: nginx
    findings:
      - at: /spec
        message: the Ingress sets spec without rules or defaultBackend
  - name: a port by name and by number
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        defaultBackend: { service: { name: web, port: { name: http, number: 80 } } }
    findings:
      - at: /spec/defaultBackend/service/port/number
        message: the Ingress sets spec.defaultBackend.service.port.number, which cannot go with name
  - name: a backend that leads nowhere
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web }
      spec:
        defaultBackend: {}
    findings:
      - at: /spec/defaultBackend
        message: the Ingress sets spec.defaultBackend without service or resource
