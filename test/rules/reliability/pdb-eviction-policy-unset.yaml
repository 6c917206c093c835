pass:
  - name: the policy is set
    object: &allows
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      spec: { maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow }
  - name: the default, written out
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { unhealthyPodEvictionPolicy: IfHealthyBudget } }
fail:
  - name: the policy is unset
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1 } }
    findings:
      - { at: /spec/unhealthyPodEvictionPolicy, message: the budget has no unhealthyPodEvictionPolicy }
    fixed: *allows
