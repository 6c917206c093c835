pass:
  - name: no replicas
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 0
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: a deadline beyond 32 bits
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        activeDeadlineSeconds: 9999999999
        template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
fail:
  - name: negative replicas
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: -1
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/replicas
        message: the Deployment sets spec.replicas to -1, which is below 0
  - name: negative retries
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        backoffLimit: -1
        template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
    findings:
      - at: /spec/backoffLimit
        message: the Job sets spec.backoffLimit to -1, which is below 0
  - name: a negative history
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        failedJobsHistoryLimit: -1
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/failedJobsHistoryLimit
        message: the CronJob sets spec.failedJobsHistoryLimit to -1, which is below 0
  - name: a user ID beyond 31 bits
    pod:
      containers: [{ name: app, image: "app:1.0", securityContext: { runAsUser: 4294967294 } }]
    findings:
      - at: /containers/0/securityContext/runAsUser
        message: container "app" sets securityContext.runAsUser to 4294967294, which is above 2147483647
  - name: a pod with no time at all
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template:
          { spec: { restartPolicy: Never, activeDeadlineSeconds: 0, containers: [{ name: app, image: "app:1.0" }] } }
    findings:
      - at: /spec/template/spec/activeDeadlineSeconds
        message: the pod sets activeDeadlineSeconds to 0, which is below 1
  - name: a deadline for a Deployment's pods
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { activeDeadlineSeconds: 60, containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/template/spec/activeDeadlineSeconds
        message: the pod sets activeDeadlineSeconds to 60, which only a Job or a bare Pod allows
  - name: no time to progress
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        minReadySeconds: 60
        progressDeadlineSeconds: 60
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/progressDeadlineSeconds
        message: the Deployment sets spec.progressDeadlineSeconds to 60, which is not above minReadySeconds
  - name: nor with the default
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        minReadySeconds: 600
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/minReadySeconds
        message: the Deployment sets spec.minReadySeconds to 600, which is not below the progress deadline of 600
