pass:
  - name: a namespace of its own
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop } }
  - name: the namespace is unset
    object: { apiVersion: v1, kind: Service, metadata: { name: web } }
  - name: a policy that governs the namespace
    object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: { name: deny, namespace: default } }
  - name: the account that the namespace always has
    object: { apiVersion: v1, kind: ServiceAccount, metadata: { name: default, namespace: default } }
fail:
  - name: the default namespace
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: default } }
    findings:
      - { at: /metadata/namespace, message: the object is in the namespace "default" }
