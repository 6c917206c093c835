pass:
  - name: the pod has its own account
    pod: { serviceAccountName: web, containers: [{ name: app }] }
  - name: the deprecated field names one
    pod: { serviceAccount: web }
  - name: the newer field wins
    pod: { serviceAccountName: web, serviceAccount: default }
  - name: KubeRay makes an account for an autoscaling head
    cluster: { enableInTreeAutoscaling: true, headGroupSpec: { template: { spec: {} } } }
fail:
  - name: no account is named
    pod: { containers: [{ name: app }] }
    findings: &default
      - { at: /serviceAccountName, message: the pod uses the default service account }
  - name: as the API server fills it in
    pod: { serviceAccountName: default, serviceAccount: default }
    findings: *default
  - name: the deprecated field alone
    pod: { serviceAccount: default }
    findings:
      - { at: /serviceAccount, message: the pod uses the default service account }
