pass:
  - name: the controller's own annotations
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: web
        annotations:
          nginx.ingress.kubernetes.io/proxy-body-size: 8m
  - name: an empty snippet
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: web
        annotations:
          nginx.ingress.kubernetes.io/server-snippet: ""
fail:
  - name: a snippet for ingress-nginx
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: web
        annotations:
          nginx.ingress.kubernetes.io/configuration-snippet: "more_set_headers 'X-Frame-Options: DENY';"
    findings:
      - at: /metadata/annotations/nginx.ingress.kubernetes.io~1configuration-snippet
        message: 'the annotation "nginx.ingress.kubernetes.io/configuration-snippet" adds raw configuration to the controller'
  - name: other controllers
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: web
        annotations:
          haproxy.org/backend-config-snippet: option forwardfor
          nginx.org/server-snippets: gzip on;
    findings:
      - at: /metadata/annotations/haproxy.org~1backend-config-snippet
        message: 'the annotation "haproxy.org/backend-config-snippet" adds raw configuration to the controller'
      - at: /metadata/annotations/nginx.org~1server-snippets
        message: 'the annotation "nginx.org/server-snippets" adds raw configuration to the controller'
