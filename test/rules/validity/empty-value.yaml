pass:
  - name: an empty priority class is none
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: app:1 }], priorityClassName: "" }
fail:
  - name: an empty runtime class
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: app:1 }], runtimeClassName: "" }
    findings:
      - at: /spec/runtimeClassName
        message: the pod sets runtimeClassName, which is empty
