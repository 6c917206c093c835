pass:
  - name: maxUnavailable is set
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1 } }
  - name: zero is a budget
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 0 } }
fail:
  - name: only a selector
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { selector: { matchLabels: { app: web } } } }
    findings: &neither
      - { at: /spec/maxUnavailable, message: the budget sets neither minAvailable nor maxUnavailable }
  - name: null is unset
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: null } }
    findings: *neither
