pass:
  - name: one pod may be away
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1 } }
  - name: a small percentage rounds up
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1% } }
  - name: a hundred pods are not all of them
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 100 } }
fail:
  - name: no pod may be away
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 0 } }
    findings:
      - { at: /spec/maxUnavailable, message: "maxUnavailable is 0, so no pod may ever be evicted" }
  - name: zero per cent
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 0% } }
    findings:
      - { at: /spec/maxUnavailable, message: "maxUnavailable is 0%, so no pod may ever be evicted" }
  - name: every pod must stay
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 100% } }
    findings:
      - { at: /spec/minAvailable, message: "minAvailable is 100%, so no pod may ever be evicted" }
