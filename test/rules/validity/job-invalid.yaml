pass:
  - name: an indexed Job counts failures for each index
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: import }
      spec:
        completionMode: Indexed
        completions: 4
        backoffLimitPerIndex: 1
        template:
          spec:
            restartPolicy: Never
            containers: [{ name: app, image: app:1 }]
  - name: a dump keeps its selector, which a dry run would refuse
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: import, uid: 1f }
      spec:
        selector: { matchLabels: { controller-uid: 1f } }
        template:
          metadata: { labels: { controller-uid: 1f } }
          spec:
            restartPolicy: Never
            containers: [{ name: app, image: app:1 }]
fail:
  - name: a plain Job has no indexes
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: import }
      spec:
        completions: 4
        backoffLimitPerIndex: 1
        template:
          spec:
            restartPolicy: Never
            containers: [{ name: app, image: app:1 }]
    findings:
      - at: /spec/backoffLimitPerIndex
        message: "the Job sets spec.backoffLimitPerIndex to 1, which needs completionMode: Indexed"
  - name: a selector of its own
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: import }
      spec:
        selector: { matchLabels: { app: import } }
        template:
          metadata: { labels: { app: import } }
          spec:
            restartPolicy: Never
            containers: [{ name: app, image: app:1 }]
    findings:
      - at: /spec/selector/matchLabels/app
        message: the Job sets spec.selector.matchLabels.app to "import", which the server must choose
