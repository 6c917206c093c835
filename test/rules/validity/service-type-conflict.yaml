pass:
  - name: a node port in a NodePort Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: NodePort
        ports: [{ port: 80, nodePort: 30080 }]
  - name: external addresses allow a traffic policy
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        externalIPs: [192.0.2.1]
        externalTrafficPolicy: Local
        ports: [{ port: 80 }]
  - name: a headless ClusterIP
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: None
        ports: [{ port: 80 }]
fail:
  - name: a node port in a ClusterIP Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ port: 80, nodePort: 30080 }]
    findings:
      - at: /spec/ports/0/nodePort
        message: the Service sets spec.ports[0].nodePort to 30080, which needs the type NodePort or LoadBalancer
  - name: a traffic policy without outside traffic
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: ClusterIP
        externalTrafficPolicy: Local
        ports: [{ port: 80 }]
    findings:
      - at: /spec/externalTrafficPolicy
        message: the Service sets spec.externalTrafficPolicy to "Local", which needs the type NodePort or LoadBalancer
  - name: a headless NodePort
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: NodePort
        clusterIP: None
        ports: [{ port: 80 }]
    findings:
      - at: /spec/clusterIP
        message: the Service sets spec.clusterIP to "None", which needs the type ClusterIP
  - name: a headless LoadBalancer
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: LoadBalancer
        clusterIP: None
        ports: [{ port: 80 }]
    findings:
      - at: /spec/clusterIP
        message: the Service sets spec.clusterIP to "None", which needs the type ClusterIP
  - name: source ranges without a load balancer
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: NodePort
        loadBalancerSourceRanges: [192.0.2.0/24]
        ports: [{ port: 80 }]
    findings:
      - at: /spec/loadBalancerSourceRanges
        message: the Service sets spec.loadBalancerSourceRanges, which needs the type LoadBalancer
  - name: an ExternalName without the name
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: ExternalName
    findings:
      - at: /spec/externalName
        message: the Service has no spec.externalName
  - name: an ExternalName with an address
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: ExternalName
        externalName: db.example.com
        clusterIP: None
    findings:
      - at: /spec/clusterIP
        message: the Service sets spec.clusterIP to "None", which needs a type other than ExternalName
