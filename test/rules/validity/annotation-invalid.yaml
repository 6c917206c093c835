pass:
  - name: any text as a value
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, annotations: { example.com/owner: "R&D, Paris" } }
  - name: capitals in the domain
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, annotations: { Example.com/owner: web } }
fail:
  - name: two slashes in a key
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, annotations: { example.com/team/owner: web } }
    findings:
      - at: /metadata/annotations/example.com~1team~1owner
        message: the ConfigMap has the key metadata.annotations["example.com/team/owner"], which is not a qualified name
  - name: a template
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template:
          metadata: { annotations: { "scrape?": "true" } }
          spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/template/metadata/annotations/scrape?
        message: the Job has the key spec.template.metadata.annotations["scrape?"], which is not a qualified name
