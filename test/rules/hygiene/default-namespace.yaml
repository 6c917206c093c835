pass:
  - name: a namespace of its own
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop } }
  - name: the namespace is unset
    object: { apiVersion: v1, kind: Service, metadata: { name: web } }
  - name: a policy that governs the namespace
    object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: { name: deny, namespace: default } }
  - name: the account that the namespace always has
    object: { apiVersion: v1, kind: ServiceAccount, metadata: { name: default, namespace: default } }
  - name: the API server's Service
    object: { apiVersion: v1, kind: Service, metadata: { name: kubernetes, namespace: default } }
  - name: the API server's Endpoints
    object: { apiVersion: v1, kind: Endpoints, metadata: { name: kubernetes, namespace: default } }
  - name: the API server's EndpointSlice
    object: { apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: { name: kubernetes, namespace: default } }
  - name: the certificate that every namespace is given
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: kube-root-ca.crt, namespace: default } }
fail:
  - name: another kind with the name of the API server's Service
    object: { apiVersion: v1, kind: Secret, metadata: { name: kubernetes, namespace: default } }
    findings:
      - { at: /metadata/namespace, message: the object is in the namespace "default" }
  - name: the default namespace
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: default } }
    findings:
      - { at: /metadata/namespace, message: the object is in the namespace "default" }
