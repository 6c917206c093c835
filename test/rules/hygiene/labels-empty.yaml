pass:
  - name: the object has a label
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: web, labels: { app.kubernetes.io/name: web } } }
  - name: a Job takes its template's labels
    object: { apiVersion: batch/v1, kind: Job, spec: { template: { metadata: { labels: { app: import } } } } }
fail:
  - name: the object has no labels
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: web } }
    findings: &none
      - { at: /metadata/labels, message: the object has no labels }
  - name: an empty map in a custom resource
    object: { apiVersion: example.com/v1, kind: Widget, metadata: { labels: {} } }
    findings: *none
  - name: only the label that the API server adds
    object: { apiVersion: v1, kind: Namespace, metadata: { name: shop, labels: { kubernetes.io/metadata.name: shop } } }
    findings: *none
