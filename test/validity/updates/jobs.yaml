- object: &job
    apiVersion: batch/v1
    kind: Job
    spec: &spec
      template: { spec: { restartPolicy: Never, containers: [{ name: app, image: app:1 }] } }
  at: spec
  rejected:
    - { completions: 2 }
    - { from: { completions: 1 }, to: {} }
    - { from: { completions: 2 }, to: {} }
    - { completions: 2, parallelism: 2 }
    - { from: { parallelism: 2 }, to: {} }
    - { from: { parallelism: 2 }, to: { parallelism: 2, completions: 2 } }
    - { from: { completions: 1 }, to: { parallelism: 2 } }
    - { completionMode: Indexed, completions: 1 }
    - {
        from: &indexed { completionMode: Indexed, completions: 2, parallelism: 2 },
        to: { <<: *indexed, completions: 3 },
      }
    - { from: *indexed, to: { <<: *indexed, backoffLimitPerIndex: 0 } }
    - { from: *indexed, to: { <<: *indexed, successPolicy: { rules: [{ succeededCount: 1 }] } } }
    - { podFailurePolicy: &policy { rules: [{ action: Ignore, onPodConditions: [{ type: DisruptionTarget }] }] } }
    - { from: { podFailurePolicy: *policy }, to: {} }
    - { managedBy: example.com/queue }
    - { manualSelector: true, selector: { matchLabels: { a: b } }, template: { metadata: { labels: { a: b } } } }
    - from:
        {
          manualSelector: true,
          selector: { matchLabels: { a: b } },
          template: &two { metadata: { labels: { a: b, c: d } } },
        }
      to: { manualSelector: true, selector: { matchLabels: { c: d } }, template: *two }
    - { template: { metadata: { labels: { a: b } } } }
    - { template: { metadata: { annotations: { a: b } } } }
    - { from: { template: *two }, to: {} }
    - { from: { template: { metadata: { creationTimestamp: $null } } }, to: {} }
    - { suspend: true, template: { spec: { nodeSelector: { a: b } } } }
  warned:
    - { from: { ttlSecondsAfterFinished: 0 }, to: { ttlSecondsAfterFinished: 0, completions: 2 } }
  accepted:
    - { parallelism: 2 }
    - { completions: 1, completionMode: NonIndexed, manualSelector: false }
    - { from: { parallelism: 2 }, to: { parallelism: 3 } }
    - { backoffLimit: 1, activeDeadlineSeconds: 60, ttlSecondsAfterFinished: 60, suspend: true }
    - { podReplacementPolicy: Failed }
    - { from: *indexed, to: { <<: *indexed, completions: 3, parallelism: 3 } }
    - {
        from: { <<: *indexed, backoffLimitPerIndex: 1 },
        to: { <<: *indexed, backoffLimitPerIndex: 1, maxFailedIndexes: 1 },
      }
    - from: { podFailurePolicy: *policy }
      to:
        {
          podFailurePolicy:
            { rules: [{ action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }] },
        }
    - { template: { metadata: { creationTimestamp: $null } } }

- object: *job
  at: spec.template.spec
  rejected:
    - { restartPolicy: OnFailure }
    - { serviceAccountName: a }
    - { from: { serviceAccountName: a }, to: { serviceAccountName: b } }
    - { automountServiceAccountToken: false }
    - { enableServiceLinks: true }
    - { securityContext: { runAsUser: 0 } }
    - { from: { securityContext: { runAsUser: 1 } }, to: {} }
    - { terminationGracePeriodSeconds: 0 }
    - { nodeSelector: { a: b } }
    - { tolerations: [{ operator: Exists }] }
    - { from: { tolerations: [{ key: a }] }, to: { tolerations: [{ key: a, operator: Equal }] } }
    - { affinity: {} }
    - { imagePullSecrets: [{ name: a }] }
    - { priorityClassName: a }
    - { initContainers: [{ name: init, image: app:1 }] }
    - { containers: [{ name: other, image: app:1 }] }
    - { volumes: [{ name: a, emptyDir: {} }] }
    - {
        from: { volumes: [{ name: a, configMap: { name: a-1 } }] },
        to: { volumes: [{ name: a, configMap: { name: a-2 } }] },
      }
    - {
        from: { volumes: [{ name: a, configMap: { name: a } }] },
        to: { volumes: [{ name: a, configMap: { name: a, optional: false } }] },
      }
    - { from: { volumes: [{ name: a }, { name: b }] }, to: { volumes: [{ name: b }, { name: a }] } }
  accepted:
    - {
        dnsPolicy: ClusterFirst,
        schedulerName: default-scheduler,
        securityContext: {},
        terminationGracePeriodSeconds: 30,
      }
    - { hostNetwork: false, nodeSelector: {}, tolerations: [], volumes: [], serviceAccountName: "" }
    - { from: { serviceAccount: a }, to: { serviceAccountName: a } }
    - { from: { serviceAccountName: a }, to: {} }
    - { hostnameOverride: a }
    - { volumes: [{ name: a, image: { reference: app:1 } }] }
    - { from: { volumes: [{ name: a }] }, to: { volumes: [{ name: a, emptyDir: {} }] } }
    - {
        from: { volumes: [{ name: a, secret: { secretName: a } }] },
        to: { volumes: [{ name: a, secret: { secretName: a, defaultMode: 420 } }] },
      }
    - {
        from: { volumes: [{ name: a, hostPath: { path: /a } }] },
        to: { volumes: [{ name: a, hostPath: { path: /a, type: "" } }] },
      }
    - from: { volumes: [{ name: a, emptyDir: { sizeLimit: 1Gi } }] }
      to: { volumes: [{ name: a, emptyDir: { sizeLimit: 1024Mi, medium: "" } }] }

- object: *job
  at: spec.template.spec.containers.0
  rejected:
    - { image: app:2 }
    - { command: [a] }
    - { from: { args: [a, b] }, to: { args: [a] } }
    - { env: [{ name: A }] }
    - { from: { env: [{ name: A, value: a }] }, to: { env: [{ name: A, value: b }] } }
    - { from: { env: [{ name: A, value: "1" }] }, to: { env: [{ name: A, value: "1.0" }] } }
    - { from: { env: [{ name: A }, { name: B }] }, to: { env: [{ name: B }, { name: A }] } }
    - { envFrom: [{ secretRef: { name: a } }] }
    - { imagePullPolicy: Always }
    - { from: { imagePullPolicy: Always }, to: {} }
    - { resources: { limits: { memory: 1Gi } } }
    - { from: { resources: { limits: { cpu: 1 } } }, to: { resources: { limits: { cpu: 1 }, requests: { cpu: 1 } } } }
    - { from: { resources: { limits: { cpu: 1m } } }, to: { resources: { limits: { cpu: 2m } } } }
    - { securityContext: {} }
    - { from: { securityContext: {} }, to: { securityContext: { privileged: false } } }
    - { ports: [{ containerPort: 80 }] }
  accepted:
    - { imagePullPolicy: IfNotPresent, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File }
    - { from: { image: app }, to: { image: app, imagePullPolicy: Always } }
    - { from: { image: <app> }, to: { image: <app>, imagePullPolicy: IfNotPresent } }
    - { lifecycle: { stopSignal: SIGUSR1 }, restartPolicy: Never }
    - { resources: {}, env: [], args: [], tty: false }
    - { from: { resources: { limits: { cpu: 0.5 } } }, to: { resources: { limits: { cpu: 500m }, requests: {} } } }
    - { from: { env: [{ name: A }] }, to: { env: [{ name: A, value: "" }] } }
    - { from: { ports: [{ containerPort: 80 }] }, to: { ports: [{ containerPort: 80, protocol: TCP }] } }
    - from: { livenessProbe: { httpGet: { port: 80 } } }
      to: { livenessProbe: { httpGet: { port: 80, path: /, scheme: HTTP }, periodSeconds: 10, initialDelaySeconds: 0 } }
    - { from: { livenessProbe: { grpc: { port: 80 } } }, to: { livenessProbe: { grpc: { port: 80, service: "" } } } }
    - from: { env: [{ name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } }] }
      to: { env: [{ name: A, valueFrom: { fieldRef: { fieldPath: metadata.name, apiVersion: v1 } } }] }
    - from: { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.cpu } } }] }
      to: { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: "0" } } }] }

- object: { <<: *job, spec: { <<: *spec, suspend: true } }
  at: spec.template
  rejected:
    - { spec: { containers: [{ name: app, image: app:2 }] } }
    - { spec: { containers: [{ name: app, image: app:1, resources: { limits: { cpu: 1 } } }] } }
    - { spec: { affinity: { podAffinity: {} } } }
    - { from: { metadata: { labels: { a: b } } }, to: {} }
    - { from: { metadata: { labels: { a: b } } }, to: { metadata: {} } }
    - { from: { metadata: { annotations: { a: b } } }, to: {} }
  accepted:
    - { spec: { nodeSelector: { a: b }, tolerations: [{ operator: Exists }], schedulingGates: [{ name: a }] } }
    - { spec: { affinity: { nodeAffinity: {} } } }
    - { from: { spec: { affinity: { nodeAffinity: {} } } }, to: {} }
    - { metadata: { labels: { a: b }, annotations: { a: b } } }
    - { from: { metadata: { annotations: { a: b } } }, to: { metadata: { annotations: { a: c } } } }
    - { from: { metadata: { labels: { a: b } } }, to: { metadata: { labels: {} } } }
    - { from: { metadata: { labels: { a: b } } }, to: { metadata: { labels: { c: d } } } }

- object: { apiVersion: batch/v1, kind: CronJob, spec: { schedule: "@daily", jobTemplate: { spec: *spec } } }
  at: spec
  accepted:
    - { schedule: "@hourly", timeZone: UTC }
    - { jobTemplate: { spec: { completions: 2, template: { spec: { containers: [{ name: app, image: app:2 }] } } } } }
