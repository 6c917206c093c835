pass:
  - name: it has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: default, namespace: shop }
        spec: { podSelector: {}, policyTypes: [Ingress, Egress] }
  - name: one without a namespace may be deployed there
    filesOnly: true
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: default }
        spec: { podSelector: {}, policyTypes: [Ingress, Egress] }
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
  - name: a policy of Cilium for the whole cluster
    filesOnly: true
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: cilium.io/v2
        kind: CiliumClusterwideNetworkPolicy
        metadata: { name: default }
fail:
  - name: it has none
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    findings:
      - at: /metadata/name
        message: the Namespace has no NetworkPolicy
  - name: only another namespace has one
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    others:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: default, namespace: blog }
        spec: { podSelector: {}, policyTypes: [Ingress, Egress] }
    findings:
      - at: /metadata/name
        message: the Namespace has no NetworkPolicy
