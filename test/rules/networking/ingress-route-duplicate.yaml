pass:
  - name: the paths differ
    object: &web
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: shop }
      spec:
        ingressClassName: nginx
        rules: &rules [{ host: example.com, http: &root { paths: [{ path: /, pathType: Prefix }] } }]
    others:
      - &api
        apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata: { name: api, namespace: shop }
        spec:
          ingressClassName: nginx
          rules: [{ host: example.com, http: { paths: [{ path: /api, pathType: Prefix }] } }]
  - name: the hosts differ
    object: *web
    others: [{ <<: *api, spec: { ingressClassName: nginx, rules: [{ host: example.org, http: *root }] } }]
  - name: the path types differ
    object: *web
    others:
      [
        {
          <<: *api,
          spec:
            {
              ingressClassName: nginx,
              rules: [{ host: example.com, http: { paths: [{ path: /, pathType: Exact }] } }],
            },
        },
      ]
  - name: the classes differ
    object: *web
    others: [{ <<: *api, spec: { ingressClassName: internal, rules: *rules } }]
  - name: another version of itself
    object: *web
    others: [*web]
  - name: the other is a canary
    object: *web
    others:
      [&canary { <<: *web, metadata: { name: next, annotations: { nginx.ingress.kubernetes.io/canary: "true" } } }]
  - name: it is a canary
    object: *canary
    others: [*web]
  - name: the entry points differ
    object: *web
    others:
      [{ <<: *web, metadata: { name: plain, annotations: { traefik.ingress.kubernetes.io/router.entrypoints: web } } }]
  - name: each has a load balancer of its own
    object: &alb { <<: *web, spec: { ingressClassName: alb, rules: [{ http: *root }] } }
    others: [{ <<: *alb, metadata: { name: api } }]
  - name: a placeholder may become two hosts
    object: &templated { <<: *web, spec: { rules: [{ host: "${HOST}", http: *root }] } }
    others: [{ <<: *templated, metadata: { name: api } }]
fail:
  - name: two Ingresses claim one route
    object: *web
    others:
      - apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata: { name: old, namespace: shop }
        spec: { ingressClassName: nginx, rules: *rules }
    findings: &old
      - { at: &path /spec/rules/0/http/paths/0/path, message: the Ingress "old" also routes "example.com/" }
  - name: across namespaces, with the lowest name
    object: *web
    others:
      - { <<: *web, metadata: { name: web, namespace: wiki } }
      - { <<: *web, metadata: { name: web, namespace: blog } }
    findings: [{ at: *path, message: the Ingress "blog/web" also routes "example.com/" }]
  - name: the class is in the old annotation
    object: *web
    others:
      [
        {
          <<: *web,
          metadata: { name: old, annotations: { kubernetes.io/ingress.class: nginx } },
          spec: { rules: *rules },
        },
      ]
    findings: *old
  - name: no host on a shared controller
    object: &anyHost { <<: *web, spec: { rules: [{ http: *root }] } }
    others: [{ <<: *anyHost, metadata: { name: old } }]
    findings: [{ at: *path, message: the Ingress "old" also routes "/" }]
