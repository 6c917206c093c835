pass:
  - name: a ClusterIP Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: ClusterIP }
  - name: no type
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { ports: [{ port: 80 }] }
  - name: a type that the parameter leaves out
    parameters: { types: [NodePort] }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: LoadBalancer }
fail:
  - name: a NodePort Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: NodePort }
    findings:
      - at: /spec/type
        message: the Service has type NodePort
  - name: a LoadBalancer Service
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: LoadBalancer }
    findings:
      - at: /spec/type
        message: the Service has type LoadBalancer
  - name: a type that the parameter adds
    parameters: { types: [ExternalName] }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: ExternalName }
    findings:
      - at: /spec/type
        message: the Service has type ExternalName
