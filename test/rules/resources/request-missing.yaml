pass:
  - name: both are requested
    pod: { containers: [{ name: app, resources: { requests: { cpu: 100m, memory: 128Mi } } }] }
  - name: a limit becomes the request
    pod: { containers: [{ name: app, resources: { limits: { cpu: 1, memory: 128Mi } } }] }
  - name: the pod's own resources count
    pod:
      resources: { requests: { cpu: 1 }, limits: { memory: 1Gi } }
      containers: [{ name: app }]
  - name: ephemeral containers cannot have resources
    pod: { ephemeralContainers: [{ name: debug }] }
  - name: Istio completes its proxy
    pod: { containers: [{ name: istio-proxy, image: auto }] }
  - name: a value of the wrong type is skipped
    pod: { containers: [{ name: app, resources: small }] }
  - name: an operator completes an overlay
    object: { apiVersion: example.com/v1, kind: Database, spec: { containers: [{ name: db, env: [] }] } }
  - name: KubeRay gives its autoscaler resources
    cluster: { autoscalerOptions: { idleTimeoutSeconds: 60 } }
  - name: a LimitRange's default request and default limit
    pod: &bare { containers: [{ name: app }] }
    others:
      [
        &range {
          apiVersion: v1,
          kind: LimitRange,
          metadata: { name: defaults },
          spec: { limits: [{ type: Container, defaultRequest: { cpu: 100m }, default: { memory: 1Gi } }] },
        },
      ]
fail:
  - name: only CPU is requested
    pod: { containers: [{ name: app, resources: { requests: { cpu: 100m } } }] }
    findings:
      - { at: /containers/0/resources/requests/memory, message: container "app" has no memory request }
  - name: empty resources in an init container
    pod: { initContainers: [{ name: setup, resources: {} }] }
    findings:
      - { at: /initContainers/0/resources/requests/cpu, message: init container "setup" has no cpu request }
      - { at: /initContainers/0/resources/requests/memory, message: init container "setup" has no memory request }
  - name: a LimitRange's minimum supplies only that resource
    pod: *bare
    others: [{ <<: *range, spec: { limits: [{ type: Container, min: { cpu: 10m } }] } }]
    findings:
      - { at: /containers/0/resources/requests/memory, message: container "app" has no memory request }
