pass:
  - name: the selector matches the pod template
    object: &service
      apiVersion: v1
      kind: Service
      metadata: { name: web, namespace: shop }
      spec: { selector: { app: web } }
    others:
      - &web
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec: &webSpec
          template: &template
            metadata: { labels: { app: web, tier: front } }
            spec: { containers: [{ name: app, image: "web:1" }] }
  - name: a template that has only its labels, as in a patch
    object: *service
    others: [{ <<: *web, spec: { template: { metadata: { labels: { app: web } } } } }]
  - name: no selector
    object: { <<: *service, spec: { ports: [{ port: 80 }] } }
  - name: an empty selector
    object: { <<: *service, spec: { selector: {} } }
  - name: ExternalName ignores its selector
    object: { <<: *service, spec: { type: ExternalName, selector: { app: web } } }
  - name: a placeholder
    object: { <<: *service, spec: { selector: { app: "${APP}" } } }
  - name: a workload without a namespace is in any
    object: *service
    others: [{ <<: *web, metadata: { name: web } }]
  - name: the workload is declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [Deployment], namespaces: [shop] }] }
    object: *service
  - name: a template inside a custom resource
    filesOnly: true
    object: *service
    others: [{ <<: *web, apiVersion: example.com/v1, kind: Server }]
  - name: a Job's pods are labelled with its name
    object: &forJob { <<: *service, spec: { clusterIP: None, selector: { job-name: web } } }
    others: [{ <<: *web, apiVersion: batch/v1, kind: Job }]
  - name: one pod of a StatefulSet
    object: &forPod { <<: *service, spec: { selector: { app: web, statefulset.kubernetes.io/pod-name: web-0 } } }
    others: [&stateful { <<: *web, kind: StatefulSet }]
  - name: KubeRay labels its pods
    filesOnly: true
    object: { <<: *service, spec: { selector: { ray.io/node-type: head } } }
    others: [{ <<: *web, apiVersion: ray.io/v1, kind: RayCluster, spec: { headGroupSpec: *webSpec } }]
fail:
  - name: the pods are labelled differently
    object: *service
    others:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop, labels: { app: web } }
        spec: { template: { metadata: { labels: { app: website } }, spec: { containers: [{ name: app }] } } }
    findings: &nothing
      - &finding { at: /spec/selector, message: the Service's selector matches no pod that was found }
  - name: the pods are in another namespace
    object: *service
    others: [{ <<: *web, metadata: { name: web, namespace: blog } }]
    findings: *nothing
  - name: every label must match
    object: &forLeader { <<: *service, spec: { selector: { app: web, role: leader } } }
    others: [*web]
    findings: *nothing
  - name: the Job has another name
    object: *forJob
    others: [{ <<: *web, apiVersion: batch/v1, kind: Job, metadata: { name: train } }]
    findings: *nothing
  - name: a Deployment's pods have no ordinals
    object: *forPod
    others: [*web]
    findings: *nothing
  - name: custom resources that make no pods, or show their labels
    object: *service
    others:
      - { apiVersion: cert-manager.io/v1, kind: Certificate, metadata: { name: web } }
      - { apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: { name: web } }
      - { apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: { name: api } }
    findings: *nothing
  - name: an operator may make the pods
    filesOnly: true
    object: *service
    others: [{ apiVersion: example.com/v1, kind: Database, metadata: { name: db } }]
    findings: &unsure [{ <<: *finding, severity: info }]
  - name: a Rollout that labels its active pods
    filesOnly: true
    object: *forLeader
    others:
      - <<: *web
        apiVersion: argoproj.io/v1alpha1
        kind: Rollout
        spec: { template: *template, strategy: { blueGreen: { activeMetadata: { labels: { role: leader } } } } }
    findings: *unsure
  - name: a StatefulSet's leader may label itself
    object: *forLeader
    others: [*stateful]
    findings: *unsure
  - name: the cluster's own pods are in no file
    object: { <<: *service, metadata: { name: scheduler, namespace: kube-system } }
    findings: *unsure
  - name: the input deploys only to other namespaces
    object: &exporter
      <<: *service
      metadata: { name: exporter, namespace: monitoring }
      spec: { selector: { app: exporter } }
    others: [*web]
    findings: *unsure
  - name: unless it is declared complete
    settings: { complete: true }
    object: *exporter
    others: [*web]
    findings: *nothing
