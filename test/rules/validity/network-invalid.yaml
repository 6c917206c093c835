pass:
  - name: an exception within its range
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: out }
      spec:
        egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }] }]
fail:
  - name: an exception outside its range
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: out }
      spec:
        egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [192.168.0.0/16] } }] }]
    findings:
      - at: /spec/egress/0/to/0/ipBlock/except/0
        message: the NetworkPolicy sets spec.egress[0].to[0].ipBlock.except[0] to "192.168.0.0/16", which is no smaller range within cidr
  - name: a distribution that came later
    settings: { kubernetesVersion: "1.33" }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ port: 80 }], trafficDistribution: PreferSameNode }
    findings:
      - at: /spec/trafficDistribution
        message: the Service sets spec.trafficDistribution to "PreferSameNode", which is not supported
