pass:
  - name: the container has a limit
    pod: { containers: [{ name: app, resources: { limits: { cpu: 500m } } }] }
  - name: the pod has a limit
    pod: { resources: { limits: { cpu: 2 } }, containers: [{ name: app }] }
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
          spec: { limits: [{ type: Container, default: { cpu: 1 } }] },
        },
      ]
fail:
  - name: only memory is limited
    pod: { containers: [{ name: app, resources: { limits: { memory: 256Mi } } }] }
    findings:
      - { at: /containers/0/resources/limits/cpu, message: container "app" has no cpu limit }
