pass:
  - name: the container has a limit
    pod: { containers: [{ name: app, resources: { limits: { ephemeral-storage: 1Gi } } }] }
  - name: a limit of zero is enforced
    pod: { containers: [{ name: app, resources: { limits: { ephemeral-storage: 0 } } }] }
  - name: ephemeral containers cannot have resources
    pod: { ephemeralContainers: [{ name: debug }] }
  - name: a LimitRange has a default
    pod: { containers: [{ name: app }] }
    others:
      [
        {
          apiVersion: v1,
          kind: LimitRange,
          metadata: { name: defaults },
          spec: { limits: [{ type: Container, default: { ephemeral-storage: 1Gi } }] },
        },
      ]
fail:
  - name: a request is no limit
    pod: { containers: [{ name: app, resources: { requests: { ephemeral-storage: 1Gi } } }] }
    findings:
      - {
          at: /containers/0/resources/limits/ephemeral-storage,
          message: container "app" has no ephemeral-storage limit,
        }
