- object: &service { apiVersion: v1, kind: Service, spec: { selector: { app: web }, ports: [{ port: 80 }] } }
  at: spec
  rejected:
    - { clusterIP: None }
    - { clusterIPs: [None], clusterIP: None }
    - { from: { type: NodePort }, to: { clusterIP: None } }
    - { from: { clusterIP: 10.96.0.11 }, to: { clusterIP: 10.96.0.12 } }
    - { from: { clusterIP: 10.96.0.13 }, to: { clusterIP: None } }
    - { from: { clusterIP: None }, to: { clusterIP: 10.96.0.14 } }
    - { from: { clusterIP: None }, to: { type: NodePort } }
    - { from: { clusterIP: None }, to: { type: LoadBalancer } }
    - { from: { ipFamilies: [IPv4] }, to: { ipFamilies: [IPv6] } }
    - { from: { type: LoadBalancer }, to: &class { type: LoadBalancer, loadBalancerClass: example.com/a } }
    - { from: *class, to: { type: LoadBalancer, loadBalancerClass: example.com/b } }
    - { from: *class, to: { type: LoadBalancer } }
    - from: { <<: &local { type: LoadBalancer, externalTrafficPolicy: Local }, healthCheckNodePort: 30011 }
      to: { <<: *local, healthCheckNodePort: 30012 }
  warned:
    - { clusterIP: 10.96.0.15 }
    - { ipFamilies: [IPv6] }
    - { from: *local, to: { <<: *local, healthCheckNodePort: 30013 } }
    - { from: { clusterIP: None, selector: null }, to: { clusterIP: None } }
  accepted:
    - { type: NodePort }
    - { type: ClusterIP, clusterIP: "", sessionAffinity: ClientIP, ipFamilies: [IPv4] }
    - { ipFamilyPolicy: PreferDualStack }
    - { selector: { app: shop }, ports: [{ port: 81, protocol: UDP }] }
    - { from: { clusterIP: 10.96.0.16 }, to: {} }
    - { from: { clusterIP: None }, to: {} }
    - { from: { clusterIP: None }, to: &external { type: ExternalName, externalName: example.com } }
    - { from: *external, to: { clusterIP: None } }
    - { from: *external, to: { type: LoadBalancer } }
    - { from: { type: LoadBalancer }, to: *external }
    - { from: { type: NodePort }, to: {} }
    - { from: { sessionAffinity: ClientIP }, to: {} }
    - *class
    - { from: *class, to: {} }
    - { from: *local, to: { type: LoadBalancer } }
    - { from: *local, to: { type: ClusterIP } }
    - { from: { <<: *local, healthCheckNodePort: 30014 }, to: *local }
    - {
        from: { type: NodePort, ports: [{ port: 80, nodePort: 30015 }] },
        to: { type: NodePort, ports: [{ port: 80, nodePort: 30016 }] },
      }
    - { from: { type: NodePort }, to: { ports: [{ port: 81 }] } }
    - {
        from: { type: NodePort, ports: [{ name: a, port: 80 }] },
        to: { ports: [{ name: a, port: 80 }, { name: b, port: 81 }] },
      }
    - { from: { type: LoadBalancer, ports: [{ name: a, port: 80 }] }, to: { ports: [{ name: b, port: 80 }] } }
    - { from: { clusterIP: None, selector: null }, to: { clusterIP: None, ipFamilyPolicy: SingleStack } }

- object: { apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: { controller: example.com/a } }
  rejected: [{ spec: { controller: example.com/b } }]
  accepted: [{ spec: { parameters: { kind: A, name: a } } }]
- object:
    {
      apiVersion: networking.k8s.io/v1,
      kind: Ingress,
      spec: { defaultBackend: { service: { name: a, port: { number: 80 } } } },
    }
  accepted: [{ spec: { ingressClassName: a, defaultBackend: { service: { port: { number: null, name: a } } } } }]
- object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: { podSelector: {} } }
  accepted: [{ spec: { podSelector: { matchLabels: { a: b } }, egress: [{}] } }]
- object: { apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: [] }
  rejected: [{ addressType: IPv6 }]
  accepted: [{ endpoints: [{ addresses: [10.0.0.1] }] }]
- object: { apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, spec: { cidrs: [10.97.0.0/24] } }
  at: spec.cidrs
  rejected: [[10.97.0.0/23], { from: &both [10.97.0.0/24, "fd00::/112"], to: [10.97.0.0/24] }]
  accepted: [*both]
- object:
    apiVersion: networking.k8s.io/v1
    kind: IPAddress
    metadata: { name: 10.98.0.1 }
    spec: { parentRef: { resource: pods, name: a } }
  rejected: [{ spec: { parentRef: { name: b } } }]
