pass:
  - name: the label is there
    parameters: { keys: [owner] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, labels: { owner: team-shop } }
  - name: another kind
    parameters: { keys: [owner], kinds: [Deployment] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
  - name: an allowed value
    parameters: { values: { owner: [none, "team-*"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, labels: { owner: team-shop } }
  - name: values alone require nothing
    parameters: { values: { owner: [none, "team-*"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
  - name: an empty value is present
    parameters: { keys: [owner] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, labels: { owner: "" } }
  - name: a Job without labels gets its template's
    parameters: { keys: [owner] }
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: example }
      spec: { template: { metadata: { labels: { owner: team-shop } } } }
  - name: the API server labels a Namespace with its name
    parameters: { keys: [kubernetes.io/metadata.name] }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: example }
fail:
  - name: the label is missing
    parameters: { keys: [owner] }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example }
    findings:
      - at: /metadata/labels/owner
        message: the label "owner" is missing
  - name: a pattern must match the whole value
    parameters: { values: { owner: [none, "team-*"] } }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: example, labels: { owner: my-team-shop } }
    findings:
      - at: /metadata/labels/owner
        message: the label "owner" is "my-team-shop", which is not an allowed value
  - name: the template's do not count
    parameters: { keys: [owner], kinds: ["apps/*"] }
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: example }
      spec: { template: { metadata: { labels: { owner: team-shop } } } }
    findings:
      - at: /metadata/labels/owner
        message: the label "owner" is missing
  - name: a custom resource, and a finding for each key
    parameters: { keys: [owner, example.com/tier] }
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: example }
    findings:
      - at: /metadata/labels/owner
        message: the label "owner" is missing
      - at: /metadata/labels/example.com~1tier
        message: the label "example.com/tier" is missing
  - name: a Job with labels of its own inherits none
    parameters: { keys: [owner] }
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: example, labels: { app: shop } }
      spec: { template: { metadata: { labels: { owner: team-shop } } } }
    findings:
      - at: /metadata/labels/owner
        message: the label "owner" is missing
