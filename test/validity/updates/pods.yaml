- object: &pod
    apiVersion: v1
    kind: Pod
    spec: &spec { containers: [{ name: app, image: app:1 }] }
  at: spec
  rejected:
    - { containers: [{ name: app, image: app:1 }, { name: b, image: b }] }
    - { initContainers: [{ name: b, image: b }] }
    - { restartPolicy: Never }
    - { nodeName: a }
    - { nodeSelector: { a: b } }
    - { serviceAccountName: a }
    - { volumes: [{ name: a, emptyDir: {} }] }
    - { securityContext: { runAsNonRoot: true } }
    - { enableServiceLinks: false }
    - { terminationGracePeriodSeconds: 5 }
    - { from: { activeDeadlineSeconds: 5 }, to: { activeDeadlineSeconds: 6 } }
    - { from: { activeDeadlineSeconds: 5 }, to: {} }
    - { from: { tolerations: [{ key: a }] }, to: { tolerations: [{ key: b }] } }
    - { from: { tolerations: [{ key: a }] }, to: {} }
    - { schedulingGates: [{ name: a }] }
    - { resources: { limits: { cpu: 1 } } }
  accepted:
    - { restartPolicy: Always, enableServiceLinks: true, priority: 0, preemptionPolicy: PreemptLowerPriority }
    - { activeDeadlineSeconds: 5 }
    - { from: { activeDeadlineSeconds: 5 }, to: { activeDeadlineSeconds: 4 } }
    - { tolerations: [{ key: a }] }
    - { from: { tolerations: [{ key: a }] }, to: { tolerations: [{ key: b }, { key: a }] } }
    - from: { tolerations: [{ key: a, effect: NoExecute, tolerationSeconds: 1 }] }
      to: { tolerations: [{ key: a, effect: NoExecute, tolerationSeconds: 2 }] }
    - { from: { initContainers: [{ name: b, image: b:1 }] }, to: { initContainers: [{ name: b, image: b:2 }] } }
    - { from: { terminationGracePeriodSeconds: -1 }, to: { terminationGracePeriodSeconds: 1 } }
- object: *pod
  at: spec.containers.0
  rejected:
    - { name: other }
    - { env: [{ name: A, value: a }] }
    - { command: [a] }
    - { resources: { requests: { cpu: 1 } } }
    - { from: { resources: { limits: { cpu: 1 } } }, to: { resources: { limits: { cpu: 2 } } } }
    - { from: { resources: { limits: { cpu: 1 } } }, to: {} }
    - { from: { imagePullPolicy: IfNotPresent }, to: { image: app:latest } }
  accepted:
    - { image: app:2 }
    - { image: app:latest }
    - {
        from: { resources: { limits: { cpu: 1 } } },
        to: { resources: { limits: { cpu: 1 }, requests: { cpu: 1000m } } },
      }
- object: *pod
  at: metadata
  rejected:
    - { annotations: { container.apparmor.security.beta.kubernetes.io/app: unconfined } }
    - { from: { annotations: { container.apparmor.security.beta.kubernetes.io/app: unconfined } }, to: {} }
  accepted:
    - { labels: { a: b }, annotations: { a: b } }

- object: { <<: *pod, spec: { <<: *spec, schedulingGates: [{ name: a }] } }
  at: spec
  rejected:
    - { schedulingGates: [{ name: b }] }
    - { from: { nodeSelector: { a: b } }, to: { nodeSelector: { a: c } } }
    - from: &narrow
        affinity:
          {
            nodeAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  { nodeSelectorTerms: [&term { matchExpressions: [&a { key: a, operator: Exists }] }] },
              },
          }
      to: {}
    - from: *narrow
      to:
        {
          affinity:
            { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [*term, *term] } } },
        }
  accepted:
    - { schedulingGates: null }
    - { from: { nodeSelector: { a: b } }, to: { nodeSelector: { a: b, c: d } } }
    - *narrow
    - from: *narrow
      to:
        affinity:
          {
            nodeAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  { nodeSelectorTerms: [{ matchExpressions: [*a, { key: b, operator: Exists }] }] },
              },
          }
