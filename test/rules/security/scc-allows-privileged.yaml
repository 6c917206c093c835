pass:
  - name: privileged containers are refused
    object: { apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, allowPrivilegedContainer: false }
fail:
  - name: privileged containers are allowed
    object: { apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, allowPrivilegedContainer: true }
    findings:
      - { at: /allowPrivilegedContainer, message: "the constraints set allowPrivilegedContainer: true" }
