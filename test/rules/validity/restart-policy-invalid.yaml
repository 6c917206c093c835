pass:
  - name: a Job that never restarts
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
  - name: a Deployment with the default
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: a bare Pod may have any
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        restartPolicy: OnFailure
        containers: [{ name: app, image: "app:1.0" }]
  - name: KEDA has a default of its own
    object:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
      metadata: { name: web }
      spec:
        jobTargetRef: { template: { spec: { containers: [{ name: app, image: "app:1.0" }] } } }
  - name: a RayJob that makes no Job
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: web }
      spec:
        submissionMode: HTTPMode
        submitterPodTemplate: { spec: { containers: [{ name: app, image: "app:1.0" }] } }
  - name: a sidecar
    except: [batch]
    pod:
      initContainers: [{ name: proxy, image: "app:1.0", restartPolicy: Always }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a container's own policy
    except: [batch]
    pod:
      containers: [{ name: app, image: "app:1.0", restartPolicy: Never }]
fail:
  - name: a Job with the default
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template: { spec: { containers: [{ name: app, image: "app:1.0" }] } }
    findings:
      - at: /spec/template/spec/restartPolicy
        message: the pod has no restartPolicy
    fixed:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
  - name: a CronJob that always restarts
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Always, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/jobTemplate/spec/template/spec/restartPolicy
        message: the pod sets restartPolicy to "Always", which a Job does not allow
    fixed:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: a Deployment that never restarts
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/template/spec/restartPolicy
        message: the pod sets restartPolicy to "Never", which only a Job or a bare Pod allows
    fixed:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { restartPolicy: Always, containers: [{ name: app, image: "app:1.0" }] }
  - name: KubeRay makes a Job of the submitter
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: web }
      spec:
        submitterPodTemplate: { spec: { containers: [{ name: app, image: "app:1.0" }] } }
    findings:
      - at: /spec/submitterPodTemplate/spec/restartPolicy
        message: the submitter has no restartPolicy
    fixed:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: web }
      spec:
        submitterPodTemplate: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
  - name: so does KEDA of its template
    object:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
      metadata: { name: web }
      spec:
        jobTargetRef: { template: { spec: { restartPolicy: Always, containers: [{ name: app, image: "app:1.0" }] } } }
    findings:
      - at: /spec/jobTargetRef/template/spec/restartPolicy
        message: the pod sets restartPolicy to "Always", which a Job does not allow
    fixed:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
      metadata: { name: web }
      spec:
        jobTargetRef: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } }
