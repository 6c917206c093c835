pass:
  - name: the annotation is there
    parameters: { keys: [email] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, annotations: { email: shop@example.com } }
  - name: another kind
    parameters: { keys: [email], kinds: [Deployment] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
  - name: an allowed value
    parameters: { values: { email: [none, "*@example.com"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, annotations: { email: shop@example.com } }
  - name: values alone require nothing
    parameters: { values: { email: [none, "*@example.com"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
  - name: an empty value is present
    parameters: { keys: [email] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, annotations: { email: "" } }
fail:
  - name: the annotation is missing
    parameters: { keys: [email] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
    findings:
      - at: /metadata/annotations/email
        message: the annotation "email" is missing
  - name: a pattern must match the whole value
    parameters: { values: { email: [none, "*@example.com"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, annotations: { email: shop@example.com.evil } }
    findings:
      - at: /metadata/annotations/email
        message: the annotation "email" is "********", which is not an allowed value
  - name: the template's do not count
    parameters: { keys: [email], kinds: ["apps/*"] }
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: example }
      spec: { template: { metadata: { annotations: { email: shop@example.com } } } }
    findings:
      - at: /metadata/annotations/email
        message: the annotation "email" is missing
  - name: a custom resource, and a finding for each key
    parameters: { keys: [email, example.com/tier] }
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: example }
    findings:
      - at: /metadata/annotations/email
        message: the annotation "email" is missing
      - at: /metadata/annotations/example.com~1tier
        message: the annotation "example.com/tier" is missing
