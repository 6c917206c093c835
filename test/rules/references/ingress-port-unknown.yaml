pass:
  - name: the Service has the port
    object: &ingress
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: shop }
      spec: { defaultBackend: { service: { name: web, port: { number: 80 } } } }
    others:
      - &service
        apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: shop }
        spec: { ports: [{ name: http, port: 80, targetPort: 8080 }] }
  - name: a port by its name
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: web, port: { name: http } } } } }
    others: [*service]
  - name: a missing Service is another rule's to say
    object: *ingress
  - name: an ExternalName needs no ports
    object: *ingress
    others: [{ <<: *service, spec: { type: ExternalName, externalName: example.com } }]
  - name: an action of the AWS load balancer
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: web, port: { name: use-annotation } } } } }
    others: [*service]
  - name: a placeholder in the Ingress
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: web, port: { number: PORT } } } } }
    others: [*service]
  - name: a placeholder in the Service
    object: *ingress
    others: [{ <<: *service, spec: { ports: [{ port: "${PORT}" }] } }]
  - name: one of two Services of that name has it
    filesOnly: true
    object: *ingress
    others: [&secure { <<: *service, spec: { ports: [{ port: 443 }] } }, *service]
  - name: the one that lacks it is in another namespace
    object: *ingress
    others: [{ <<: *secure, metadata: { name: web, namespace: blog } }]
fail:
  - name: the port is the container's, not the Service's
    object: &toTarget
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: shop }
      spec: { defaultBackend: &target { service: { name: web, port: { number: 8080 } } } }
    others: [*service]
    findings:
      - &finding { at: /spec/defaultBackend/service/port/number, message: the Service "web" has no port 8080 }
  - name: a path names a port that is not there
    object:
      {
        <<: *ingress,
        spec: { rules: [{ http: { paths: [{ backend: { service: { name: web, port: { name: https } } } }] } }] },
      }
    others: [*service]
    findings:
      [{ at: /spec/rules/0/http/paths/0/backend/service/port/name, message: the Service "web" has no port "https" }]
  - name: ingress-nginx takes a targetPort
    object: { <<: *toTarget, spec: { ingressClassName: nginx, defaultBackend: *target } }
    others: [*service]
    findings: [{ <<: *finding, severity: warning }]
  - name: the spelling of v1beta1
    object: { <<: *ingress, apiVersion: extensions/v1beta1, spec: { backend: { serviceName: web, servicePort: 81 } } }
    others: [*service]
    findings: [{ at: /spec/backend/servicePort, message: the Service "web" has no port 81 }]
