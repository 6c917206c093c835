pass:
  - name: a Pod of a ReplicaSet
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: "1" }] }
      spec: { containers: [{ name: app }] }
  - name: a chart's test
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { helm.sh/hook: test } }
      spec: { containers: [{ name: app }] }
  - name: a hook of Argo CD
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { argocd.argoproj.io/hook: PreSync } }
      spec: { containers: [{ name: app }] }
fail:
  - name: a Pod by itself
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { containers: [{ name: app }] }
    findings:
      - at: /metadata/name
        message: the Pod has no controller to replace it
