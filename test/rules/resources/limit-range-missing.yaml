pass:
  - name: it has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: default, namespace: shop }
        spec: { limits: [{ type: Container, default: { memory: 256Mi } }] }
  - name: one without a namespace may be deployed there
    filesOnly: true
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: default }
        spec: { limits: [{ type: Container, default: { memory: 256Mi } }] }
  - name: a namespace that is not for pods
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: kube-node-lease }
  - name: the name is a placeholder
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: "${TEAM}" }
fail:
  - name: it has none
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    findings:
      - at: /metadata/name
        message: the Namespace has no LimitRange
  - name: only another namespace has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: default, namespace: blog }
        spec: { limits: [{ type: Container, default: { memory: 256Mi } }] }
    findings:
      - at: /metadata/name
        message: the Namespace has no LimitRange
