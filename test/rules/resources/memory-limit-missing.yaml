pass:
  - name: the container has a limit
    pod: { containers: [{ name: app, resources: { limits: { memory: 256Mi } } }] }
  - name: the pod has a limit
    pod: { resources: { limits: { memory: 1Gi } }, containers: [{ name: app }] }
  - name: ephemeral containers cannot have resources
    pod: { ephemeralContainers: [{ name: debug }] }
  - name: Istio completes its proxy
    pod: { containers: [{ name: istio-proxy, image: auto }] }
  - name: a placeholder is skipped
    pod: { containers: [{ name: app, resources: { limits: { memory: $MEMORY } } }] }
fail:
  - name: a request is no limit
    pod: { containers: [{ name: app, resources: { requests: { memory: 256Mi } } }] }
    findings:
      - { at: /containers/0/resources/limits/memory, message: container "app" has no memory limit }
  - name: init containers count too
    pod: { initContainers: [{ name: setup }] }
    findings:
      - { at: /initContainers/0/resources/limits/memory, message: init container "setup" has no memory limit }
  - name: a limit of zero
    pod: { containers: [{ name: app, resources: { limits: { memory: 0 } } }] }
    findings:
      - at: /containers/0/resources/limits/memory
        message: container "app" has a memory limit of 0, which means none
