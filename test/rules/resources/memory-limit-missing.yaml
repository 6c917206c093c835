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
  - name: a LimitRange has a default
    pod: &bare { containers: [{ name: app }] }
    others:
      [
        &range {
          apiVersion: v1,
          kind: LimitRange,
          metadata: { name: defaults },
          spec: { limits: [{ type: Container, default: { memory: 1Gi } }] },
        },
      ]
  - name: its maximum becomes the default
    pod: *bare
    others: [{ <<: *range, spec: { limits: [{ type: Container, max: { memory: 1Gi } }] } }]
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
  - name: a LimitRange that gives no container a memory limit
    pod: *bare
    others:
      - <<: *range
        spec:
          limits:
            - { type: Container, default: { cpu: 1 }, defaultRequest: { memory: 1Gi } }
            - { type: Pod, max: { memory: 1Gi } }
    findings: [{ at: /containers/0/resources/limits/memory, message: &unlimited container "app" has no memory limit }]
  - name: the LimitRange is in another namespace
    object: { apiVersion: v1, kind: Pod, metadata: { name: web, namespace: shop }, spec: *bare }
    others: [{ <<: *range, metadata: { name: defaults, namespace: blog } }]
    findings: [{ at: /spec/containers/0/resources/limits/memory, message: *unlimited }]
  - name: it stands when the LimitRanges are unknown
    settings: { elsewhere: [{ kinds: [LimitRange] }] }
    pod: *bare
    findings: [{ at: /containers/0/resources/limits/memory, message: *unlimited }]
