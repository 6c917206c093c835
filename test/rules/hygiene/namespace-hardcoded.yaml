pass:
  - name: the namespace is left open
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: web } }
  - name: a Namespace itself
    object: { apiVersion: v1, kind: Namespace, metadata: { name: shop, namespace: shop } }
fail:
  - name: the namespace is written out
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: web, namespace: shop } }
    findings:
      - { at: /metadata/namespace, message: the namespace is fixed to "shop" }
