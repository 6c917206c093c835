- object: &service { apiVersion: v1, kind: Service, spec: { selector: { app: a }, ports: [{ port: 80 }] } }
  at: spec
  rejected:
    - { ports: [{ port: 80, appProtocol: "a b" }] }
    - { externalIPs: [127.0.0.1] }
    - { externalIPs: [0.0.0.0] }
    - { externalIPs: ["fe80::1"] }
    - { externalIPs: [224.0.0.1] }
    - { sessionAffinity: ClientIP, sessionAffinityConfig: { clientIP: { timeoutSeconds: 86401 } } }
    - { sessionAffinity: ClientIP, sessionAffinityConfig: { clientIP: { timeoutSeconds: 0 } } }
    - { trafficDistribution: Nearest }
    - { healthCheckNodePort: 30000 }
    - { type: LoadBalancer, healthCheckNodePort: 30000 }
    - { type: LoadBalancer, loadBalancerClass: "a b" }
    - { ipFamilies: [IPv4, IPv4] }
    - { clusterIP: None, ipFamilies: [IPv4, IPv6] }
    - { ipFamilyPolicy: SingleStack, ipFamilies: [IPv4, IPv6] }
    - { clusterIPs: [10.96.0.9] }
    - { clusterIP: 10.96.0.9, clusterIPs: [10.96.0.8] }
    - { clusterIP: None, clusterIPs: [None, 10.96.0.8], ipFamilyPolicy: PreferDualStack }
    - { clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, 10.96.0.8], ipFamilyPolicy: PreferDualStack }
    - { clusterIP: 10.96.0.9, ipFamilies: [IPv6] }
    - { type: ExternalName, externalName: A.example. }
    - { type: ExternalName, externalName: a.example, externalTrafficPolicy: Local }
    - { type: ExternalName, externalName: a.example, clusterIPs: [None] }
  warned:
    - { externalName: a.example }
    - { externalIPs: [192.0.2.01] }
    - { clusterIP: None, externalIPs: [192.0.2.1] }
    - { clusterIP: None, loadBalancerIP: 192.0.2.1 }
    - { clusterIP: None, sessionAffinity: ClientIP }
    - { type: ExternalName, externalName: a.example, externalIPs: [192.0.2.1] }
    - { type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.1/24] }
  accepted:
    - { sessionAffinityConfig: { clientIP: { timeoutSeconds: 0 } } }
    - { trafficDistribution: PreferSameNode, ports: [{ port: 80, appProtocol: kubernetes.io/h2c }] }
    - { clusterIP: None, selector: null, ipFamilies: [IPv4, IPv6] }
    - { clusterIP: None, clusterIPs: [None] }
    - { type: ExternalName, externalName: a.example. }
    - { type: LoadBalancer, loadBalancerIP: soon, loadBalancerSourceRanges: [" 192.0.2.0/24"] }
    - { type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30999 }

- object: *service
  rejected:
    - { metadata: { annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24 } } }
    - {
        metadata: { annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.1 } },
        spec: { type: LoadBalancer },
      }
    - {
        metadata:
          {
            annotations:
              { service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Disabled },
          },
      }
  warned:
    - { metadata: { annotations: { service.kubernetes.io/topology-aware-hints: auto } } }
  accepted:
    - {
        metadata: { annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24, ::/0" } },
        spec: { type: LoadBalancer },
      }

- object: { apiVersion: v1, kind: Endpoints, subsets: [{ addresses: [{ ip: 192.0.2.1 }] }] }
  at: subsets.0
  rejected:
    - { addresses: [{ ip: 169.254.1.1 }] }
    - { addresses: [{ ip: 192.0.2.1, hostname: a.b }] }
    - { addresses: [{ ip: 192.0.2.1, nodeName: A }] }
    - { ports: [{ port: 1 }, { port: 2 }] }
    - { ports: [{ port: 1, name: A }] }
    - { ports: [{ port: 1, appProtocol: "a b" }] }
  # The kind itself is deprecated.
  warned: [{}]

- object:
    { apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: [{ addresses: [192.0.2.1] }] }
  rejected:
    - { addressType: IPv6 }
    - { endpoints: [{ addresses: ["2001:db8::1"] }] }
    - { endpoints: [{ addresses: [db.example] }] }
    - { endpoints: [{ addresses: [127.0.0.1] }] }
    - { endpoints: [{ addresses: { ×: 101, of: "192.0.2.#" } }] }
    - { endpoints: { ×: 1001, of: { addresses: [192.0.2.1] } } }
    - { endpoints: [{ addresses: [192.0.2.1], hostname: A }] }
    - { endpoints: [{ addresses: [192.0.2.1], hints: { forZones: [{ name: a }, { name: a }] } }] }
    - { endpoints: [{ addresses: [192.0.2.1], hints: { forZones: { ×: 9, of: { name: "a#" } } } }] }
    - { addressType: IPv6, endpoints: [{ addresses: ["2001:DB8::1"] }] }
    - { addressType: FQDN, endpoints: [{ addresses: [db] }] }
    - { ports: [{ port: 1 }, { port: 2 }] }
    - { ports: [{ port: 1, name: A }] }
  warned:
    - { addressType: FQDN, endpoints: [{ addresses: [db.example.] }] }
    - { endpoints: [{ addresses: [192.0.2.01] }] }
  accepted:
    - { ports: [{ port: 70000 }, { name: a }] }
    - { addressType: IPv6, endpoints: [{ addresses: ["2001:db8::1"] }] }

- object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: { podSelector: {} } }
  at: spec
  rejected:
    - { policyTypes: [Ingress, Egress, Ingress] }
    - { egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [192.168.0.0/16] } }] }] }
    - { egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.0.0.0/8] } }] }] }
    - { egress: [{ to: [{ ipBlock: { cidr: 0.0.0.0/0, except: ["fd00::/8"] } }] }] }
  warned:
    - { ingress: [{ from: [{ ipBlock: { cidr: 10.0.0.1/8 } }] }] }
    - { ingress: [{ from: [{ ipBlock: { cidr: "FD00::/8" } }] }] }
  accepted:
    - {
        egress:
          [
            {
              to:
                [
                  { ipBlock: { cidr: 0.0.0.0/0, except: [10.0.0.0/8] } },
                  { ipBlock: { cidr: "::/0", except: ["fd00::/8"] } },
                ],
            },
          ],
      }

- object:
    { apiVersion: networking.k8s.io/v1, kind: Ingress, spec: { defaultBackend: { resource: { kind: A, name: a } } } }
  rejected:
    - { spec: { ingressClassName: "" } }
    - { spec: { ingressClassName: a }, metadata: { annotations: { kubernetes.io/ingress.class: b } } }
    - { spec: { defaultBackend: { resource: { kind: null } } } }
    - { spec: { defaultBackend: { resource: { name: a/b } } } }
    - { spec: { defaultBackend: { resource: { apiGroup: "" } } } }
  warned:
    - { metadata: { annotations: { kubernetes.io/ingress.class: a } } }
  accepted:
    - { spec: { ingressClassName: a }, metadata: { annotations: { kubernetes.io/ingress.class: a } } }

- object: { apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: { controller: example.com/a } }
  rejected:
    - { spec: null }
    - { spec: { controller: nginx } }
    - { spec: { controller: example.com/a×250 } }
    - { spec: { parameters: { kind: A, name: a, scope: Namespace } } }
    - { spec: { parameters: { kind: A, name: a, namespace: a } } }
    - { spec: { parameters: { kind: A, name: a, apiGroup: A } } }
  accepted:
    - { spec: { parameters: { kind: A, name: a, scope: Namespace, namespace: a } } }

- object: { apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, spec: { cidrs: [10.97.0.0/16] } }
  at: spec
  rejected: [{ cidrs: [] }, { cidrs: [10.97.0.1/16] }, { cidrs: [a] }, { cidrs: [10.97.0.0/16, 10.98.0.0/16] }]
  accepted: [{ cidrs: [10.97.0.0/16, "fd00::/112"] }]

- object:
    {
      apiVersion: networking.k8s.io/v1,
      kind: IPAddress,
      metadata: { name: 192.0.2.1 },
      spec: { parentRef: { resource: a, name: a } },
    }
  rejected: [{ metadata: { name: a } }, { metadata: { name: "2001:DB8::1" } }, { spec: { parentRef: { name: a/b } } }]
  accepted: [{}]
