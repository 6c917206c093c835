pass:
  - name: a version with its v
    object:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: shop
        labels: { pod-security.kubernetes.io/enforce-version: v1.34 }
  - name: a custom resource takes any finalizer
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: shop
        namespace: argocd
        finalizers: [resources-finalizer.argocd.argoproj.io]
fail:
  - name: a version without its v
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce-version: "1.34" } }
    findings:
      - at: /metadata/labels/pod-security.kubernetes.io~1enforce-version
        message: the Namespace sets metadata.labels["pod-security.kubernetes.io/enforce-version"] to "1.34", which is no version
  - name: a finalizer without a domain
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: tunnel, finalizers: [cleanup] }
      data: { mtu: "1380" }
    findings:
      - at: /metadata/finalizers/0
        message: the ConfigMap sets metadata.finalizers[0] to "cleanup", which has no domain
