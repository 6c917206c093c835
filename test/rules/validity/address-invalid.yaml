pass:
  - name: a range
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web }
      spec:
        podSelector: {}
        egress: [{ to: [{ ipBlock: { cidr: 192.0.2.1/32 } }] }]
  - name: a headless Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: None
  - name: IPv6
    pod:
      hostAliases: [{ ip: "2001:db8::1", hostnames: [db] }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: IPv4 within IPv6
    pod:
      hostAliases: [{ ip: "::ffff:192.0.2.1", hostnames: [db] }]
      containers: [{ name: app, image: "app:1.0" }]
fail:
  - name: a range without its length
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web }
      spec:
        podSelector: {}
        egress: [{ to: [{ ipBlock: { cidr: 192.0.2.1 } }] }]
    findings:
      - at: /spec/egress/0/to/0/ipBlock/cidr
        message: the NetworkPolicy sets spec.egress[0].to[0].ipBlock.cidr to "192.0.2.1", which is not a CIDR range
  - name: a peer that is both a range and pods
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web }
      spec:
        podSelector: {}
        egress: [{ to: [{ ipBlock: { cidr: 192.0.2.0/24 }, podSelector: {} }] }]
    findings:
      - at: /spec/egress/0/to/0/podSelector
        message: the NetworkPolicy sets spec.egress[0].to[0].podSelector, which cannot go with ipBlock
  - name: a peer that is neither
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web }
      spec:
        podSelector: {}
        egress: [{ to: [{}] }]
    findings:
      - at: /spec/egress/0/to/0
        message: the NetworkPolicy sets spec.egress[0].to[0] without podSelector, namespaceSelector or ipBlock
  - name: none in lower case
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: none
        ports: [{ port: 80 }]
    findings:
      - at: /spec/clusterIP
        message: the Service sets spec.clusterIP to "none", which is not an IP address
  - name: a host name for an endpoint
    object:
      apiVersion: v1
      kind: Endpoints
      metadata: { name: web }
      subsets: [{ addresses: [{ ip: db.example.com }] }]
    findings:
      - at: /subsets/0/addresses/0/ip
        message: the Endpoints sets subsets[0].addresses[0].ip to "db.example.com", which is not an IP address
  - name: a name server
    pod:
      dnsConfig: { nameservers: [192.0.2.256] }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /dnsConfig/nameservers/0
        message: the pod sets dnsConfig.nameservers[0] to "192.0.2.256", which is not an IP address
