pass:
  - name: the port is an HTTPS listener
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          alb.ingress.kubernetes.io/ssl-redirect: "443"
          alb.ingress.kubernetes.io/listen-ports: '[{"HTTP":80},{"HTTPS":443}]'
  - name: a certificate implies HTTPS on 443
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          { alb.ingress.kubernetes.io/ssl-redirect: "443", alb.ingress.kubernetes.io/certificate-arn: "arn:1" }
  - name: another member of the group may listen
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations: { alb.ingress.kubernetes.io/ssl-redirect: "443", alb.ingress.kubernetes.io/group.name: shop }
  - name: listeners that cannot be read
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations: { alb.ingress.kubernetes.io/ssl-redirect: "443", alb.ingress.kubernetes.io/listen-ports: $PORTS }
  - name: no redirect
    object: { apiVersion: networking.k8s.io/v1, kind: Ingress }
fail:
  - name: the only listener is HTTP on 80
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations: { alb.ingress.kubernetes.io/ssl-redirect: "443" }
    findings: &on443
      - at: /metadata/annotations/alb.ingress.kubernetes.io~1ssl-redirect
        message: ssl-redirect points at port 443, which has no HTTPS listener
  - name: listen-ports outweighs a certificate
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          alb.ingress.kubernetes.io/ssl-redirect: "443"
          alb.ingress.kubernetes.io/certificate-arn: "arn:1"
          alb.ingress.kubernetes.io/listen-ports: '[{"HTTP":443},{"HTTPS":8443}]'
    findings: *on443
  - name: a certificate implies no other port
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          { alb.ingress.kubernetes.io/ssl-redirect: "8443", alb.ingress.kubernetes.io/certificate-arn: "arn:1" }
    findings:
      - at: /metadata/annotations/alb.ingress.kubernetes.io~1ssl-redirect
        message: ssl-redirect points at port 8443, which has no HTTPS listener
