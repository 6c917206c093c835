- object: &job
    apiVersion: batch/v1
    kind: Job
    spec: &spec
      template: &template { spec: { restartPolicy: Never, containers: [{ name: app, image: app }] } }
  at: spec
  rejected:
    - { selector: { matchLabels: { app: a } }, template: { metadata: { labels: { app: a } } } }
    - {
        selector: { matchExpressions: [{ key: app, operator: Exists }] },
        template: { metadata: { labels: { app: a } } },
      }
    - { template: { metadata: { labels: { job-name: other } } } }
    - { template: { metadata: { labels: { batch.kubernetes.io/controller-uid: a } } } }
    - { manualSelector: true }
    - { manualSelector: true, selector: { matchLabels: { app: a } } }
    - { managedBy: kueue }
    - { managedBy: example.com/a×60 }
    - { backoffLimitPerIndex: 1 }
    - { maxFailedIndexes: 1 }
    - { successPolicy: { rules: [{ succeededCount: 1 }] } }
    - { completionMode: Indexed, parallelism: 2 }
    - { podFailurePolicy: { rules: [] }, template: { spec: { restartPolicy: OnFailure } } }
    - { podFailurePolicy: { rules: [] }, podReplacementPolicy: TerminatingOrFailed }
    - { podFailurePolicy: { rules: { ×: 21, of: { action: Count, onExitCodes: { operator: In, values: ["#"] } } } } }
  accepted:
    - { completionMode: Indexed }
    - { selector: {} }
    - { template: { metadata: { labels: { job-name: example } } } }
    - {
        manualSelector: true,
        selector: { matchLabels: { app: a } },
        template: { metadata: { labels: { app: a, job-name: b } } },
      }
    - { managedBy: kueue.x-k8s.io/multikueue }

- object: { <<: *job, spec: { <<: *spec, completionMode: Indexed, completions: 10 } }
  rejected:
    - { metadata: { name: a×62 } }
    - { metadata: { name: a.b } }
    - { spec: { parallelism: 100001 } }
    - { spec: { backoffLimitPerIndex: -1 } }
    - { spec: { maxFailedIndexes: 1 } }
    - { spec: { backoffLimitPerIndex: 1, maxFailedIndexes: 11 } }
    - { spec: { backoffLimitPerIndex: 1, completions: 100001 } }
    - { spec: { backoffLimitPerIndex: 1, completions: 100001, maxFailedIndexes: 10001 } }
    - { spec: { backoffLimitPerIndex: 1, completions: 100001, maxFailedIndexes: 1, parallelism: 10001 } }
    - { spec: { successPolicy: { rules: [] } } }
    - { spec: { successPolicy: { rules: [{}] } } }
    - { spec: { successPolicy: { rules: { ×: 21, of: { succeededCount: 1 } } } } }
    - { spec: { successPolicy: { rules: [{ succeededCount: 11 }] } } }
    - { spec: { successPolicy: { rules: [{ succeededCount: -1 }] } } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: "10" }] } } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: "3,1" }] } } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: 2-2 }] } } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: "1, 2" }] } } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: "0,2-3", succeededCount: 4 }] } } }
  warned:
    - { spec: { completions: 100001, parallelism: 10001 } }
  accepted:
    - { metadata: { name: a×61 } }
    - { spec: { successPolicy: { rules: [{ succeededIndexes: "0,2-9", succeededCount: 9 }] } } }
    - {
        spec:
          {
            backoffLimitPerIndex: 0,
            maxFailedIndexes: 10,
            podFailurePolicy: { rules: [{ action: FailIndex, onExitCodes: { operator: In, values: [1] } }] },
          },
      }

- object:
    {
      <<: *job,
      spec:
        { <<: *spec, podFailurePolicy: { rules: [{ action: FailJob, onExitCodes: { operator: In, values: [1] } }] } },
    }
  at: spec.podFailurePolicy.rules.0
  rejected:
    - { action: FailIndex }
    - { onExitCodes: null }
    - { onPodConditions: [{ type: A }] }
    - { onExitCodes: { containerName: other } }
    - { onExitCodes: { values: [0] } }
    - { onExitCodes: { values: [2, 1] } }
    - { onExitCodes: { values: [1, 1] } }
    - { onExitCodes: { values: { ×: 256, of: "#" } } }
    - { onExitCodes: null, onPodConditions: [{ type: "a b" }] }
    - { onExitCodes: null, onPodConditions: [{ type: A, status: "true" }] }
    - { onExitCodes: null, onPodConditions: { ×: 21, of: { type: "A#" } } }
  accepted:
    - { onExitCodes: { operator: NotIn, values: [0, 1], containerName: app }, onPodConditions: [] }
    - { onExitCodes: null, onPodConditions: [{ type: DisruptionTarget }] }

- object: { apiVersion: batch/v1, kind: CronJob, spec: { schedule: "@daily", jobTemplate: { spec: *spec } } }
  at: spec.jobTemplate.spec
  rejected:
    - { selector: {} }
    - { manualSelector: true }
    - { completionMode: Indexed }
    - { backoffLimitPerIndex: 1 }
  accepted:
    - { manualSelector: false, completionMode: Indexed, completions: 2 }

- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: a }, maxReplicas: 2 }
  at: spec
  rejected:
    - { scaleTargetRef: { apiVersion: a/b/c } }
    - { behavior: { scaleUp: { policies: [] } } }
    - {
        metrics:
          [
            {
              type: Pods,
              pods: &pods { metric: { name: a }, target: { type: AverageValue, averageValue: 1 } },
              external: *pods,
            },
          ],
      }
    - { metrics: [{ type: Pods, external: *pods }] }
    - { metrics: [{ type: Pods, pods: { <<: *pods, metric: { name: a/b } } }] }
    - { metrics: [{ type: Pods, pods: { <<: *pods, target: { type: AverageValue, averageValue: 0 } } }] }
    - { metrics: [{ type: Object, object: { <<: *pods, describedObject: { kind: A, name: a/b } } }] }
    - { metrics: [{ type: Object, object: { <<: *pods, describedObject: { kind: A, name: a, apiVersion: a/b/c } } }] }
    - {
        metrics:
          [
            {
              type: ContainerResource,
              containerResource:
                { name: gpu, container: a, target: &half { type: Utilization, averageUtilization: 50 } },
            },
          ],
      }
    - { metrics: [{ type: ContainerResource, containerResource: { name: cpu, container: A, target: *half } }] }
  accepted:
    - { behavior: { scaleUp: { tolerance: -1 }, scaleDown: { selectPolicy: Disabled } } }
    - { metrics: [{ type: Resource, resource: { name: gpu, target: *half } }] }
