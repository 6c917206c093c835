pass:
  - name: the container has a name and an image
    pod:
      containers: [{ name: app, image: "app:1.0" }]
  - name: a generated name
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { generateName: web- }
  - name: Knative names its containers
    object:
      apiVersion: serving.knative.dev/v1
      kind: Service
      metadata: { name: web }
      spec:
        template: { spec: { containers: [{ image: "app:1.0" }] } }
  - name: an unknown operator may do so too
    object:
      apiVersion: example.com/v1
      kind: Function
      metadata: { name: web }
      spec:
        template: { spec: { containers: [{ image: "app:1.0" }] } }
  - name: OpenShift fills the image in
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      metadata: { name: web }
      spec:
        template: { spec: { containers: [{ name: app }] } }
  - name: KubeRay completes its autoscaler
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { imagePullPolicy: Always }
  - name: a patch
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template: { spec: { containers: [{ name: app }] } }
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: 7, image: [app] }]
fail:
  - name: the container has no image
    except: [apps.openshift.io, trainer.kubeflow.org]
    pod:
      containers: [{ name: app }]
    findings:
      - at: /containers/0/image
        message: container "app" has no image
  - name: the container has no name
    except: [serving.knative.dev]
    pod:
      containers: [{ image: "app:1.0" }]
    findings:
      - at: /containers/0/name
        message: "container #1 has no name"
  - name: an empty name
    except: [serving.knative.dev]
    pod:
      initContainers: [{ name: "", image: "app:1.0" }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /initContainers/0/name
        message: "init container #1 has no name"
  - name: no containers
    except: [ray.io]
    pod:
      containers: []
    findings:
      - at: /containers
        message: the pod has no containers
  - name: a Deployment that is no patch
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app }] } }
    findings:
      - at: /spec/template/spec/containers/0/image
        message: container "app" has no image
  - name: a submitter without containers
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: web }
      spec:
        submitterPodTemplate: { spec: { restartPolicy: Never } }
    findings:
      - at: /spec/submitterPodTemplate/spec/containers
        message: the submitter has no containers
  - name: the object has no name
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: {}
    findings:
      - at: /metadata/name
        message: the ConfigMap has no metadata.name
  - name: a Pod without a spec
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
    findings:
      - at: /spec
        message: the Pod has no spec
  - name: a Job without a template
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        backoffLimit: 1
    findings:
      - at: /spec/template/spec
        message: the Job has no spec.template.spec
  - name: a claim template without a name
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        volumeClaimTemplates:
          - metadata: { labels: {} }
            spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/volumeClaimTemplates/0/metadata/name
        message: the StatefulSet has no spec.volumeClaimTemplates[0].metadata.name
  - name: no name servers of its own
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        dnsPolicy: None
        containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /spec/dnsConfig/nameservers
        message: the pod has no dnsConfig.nameservers
  - name: a claim without a mode or a size
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: web }
      spec:
        storageClassName: fast
    findings:
      - at: /spec/accessModes
        message: the PersistentVolumeClaim has no spec.accessModes
      - at: /spec/resources/requests/storage
        message: the PersistentVolumeClaim has no spec.resources.requests.storage
