pass:
  - name: the level is enforced
    parameters: { level: baseline }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: baseline } }
  - name: a stricter level
    parameters: { level: baseline }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: restricted } }
  - name: any level will do
    parameters: { level: privileged }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: privileged } }
fail:
  - name: no label
    parameters: { level: baseline }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: example }
    findings:
      - at: /metadata/labels/pod-security.kubernetes.io~1enforce
        message: the Namespace enforces no Pod Security level
  - name: warning is not enforcing
    parameters: { level: privileged }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/warn: restricted } }
    findings:
      - at: /metadata/labels/pod-security.kubernetes.io~1enforce
        message: the Namespace enforces no Pod Security level
  - name: a weaker level
    parameters: { level: restricted }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: baseline } }
    findings:
      - at: /metadata/labels/pod-security.kubernetes.io~1enforce
        message: the Namespace enforces "baseline", which does not meet restricted
  - name: an unknown level
    parameters: { level: baseline }
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: Restricted } }
    findings:
      - at: /metadata/labels/pod-security.kubernetes.io~1enforce
        message: the Namespace enforces "Restricted", which does not meet baseline
