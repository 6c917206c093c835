pass:
  - name: it has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: default, namespace: shop }
        spec: { hard: { requests.memory: 8Gi } }
  - name: one without a namespace may be deployed there
    filesOnly: true
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: default }
        spec: { hard: { requests.memory: 8Gi } }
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
        message: the Namespace has no ResourceQuota
  - name: only another namespace has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: default, namespace: blog }
        spec: { hard: { requests.memory: 8Gi } }
    findings:
      - at: /metadata/name
        message: the Namespace has no ResourceQuota
