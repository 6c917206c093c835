pass:
  - name: a namespace of its own
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop } }
  - name: the namespace is unset
    object: { apiVersion: v1, kind: Service, metadata: { name: web } }
fail:
  - name: the default namespace
    object: { apiVersion: v1, kind: Service, metadata: { name: web, namespace: default } }
    findings:
      - { at: /metadata/namespace, message: the object is in the namespace "default" }
