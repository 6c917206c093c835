pass:
  - name: one budget
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        maxUnavailable: 1
  - name: a percentage
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        minAvailable: 100%
fail:
  - name: both budgets
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        minAvailable: 1
        maxUnavailable: 1
    findings:
      - at: /spec/maxUnavailable
        message: the PodDisruptionBudget sets spec.maxUnavailable, which cannot go with minAvailable
  - name: over 100%
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        minAvailable: 101%
    findings:
      - at: /spec/minAvailable
        message: the PodDisruptionBudget sets spec.minAvailable to "101%", which is above 100%
  - name: a number in quotes
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        minAvailable: "1"
    findings:
      - at: /spec/minAvailable
        message: the PodDisruptionBudget sets spec.minAvailable to "1", which is not a percentage
  - name: a negative number
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        maxUnavailable: -1
    findings:
      - at: /spec/maxUnavailable
        message: the PodDisruptionBudget sets spec.maxUnavailable to -1, which is below 0
