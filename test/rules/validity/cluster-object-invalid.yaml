pass:
  - name: a lease of 15 seconds
    object:
      apiVersion: coordination.k8s.io/v1
      kind: Lease
      metadata: { name: leader }
      spec: { leaseDurationSeconds: 15 }
fail:
  - name: a lease of no time
    object:
      apiVersion: coordination.k8s.io/v1
      kind: Lease
      metadata: { name: leader }
      spec: { leaseDurationSeconds: 0 }
    findings:
      - at: /spec/leaseDurationSeconds
        message: the Lease sets spec.leaseDurationSeconds to 0, which is below 1
