pass:
  - name: the container has a limit
    pod: { containers: [{ name: app, resources: { limits: { ephemeral-storage: 1Gi } } }] }
  - name: a limit of zero is enforced
    pod: { containers: [{ name: app, resources: { limits: { ephemeral-storage: 0 } } }] }
  - name: ephemeral containers cannot have resources
    pod: { ephemeralContainers: [{ name: debug }] }
fail:
  - name: a request is no limit
    pod: { containers: [{ name: app, resources: { requests: { ephemeral-storage: 1Gi } } }] }
    findings:
      - {
          at: /containers/0/resources/limits/ephemeral-storage,
          message: container "app" has no ephemeral-storage limit,
        }
