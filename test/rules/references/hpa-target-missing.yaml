pass:
  - name: the target exists
    object: &autoscaler
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web, namespace: shop }
      spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } }
    others: [&web { apiVersion: apps/v1, kind: Deployment, metadata: { name: web, namespace: shop } }]
  - name: the version does not count
    object: { <<: *autoscaler, spec: { scaleTargetRef: { apiVersion: apps/v1beta2, kind: Deployment, name: web } } }
    others: [*web]
  - name: a custom resource
    object: &forRollout
      <<: *autoscaler
      spec: { scaleTargetRef: { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web } }
    others: [{ <<: *web, apiVersion: argoproj.io/v1alpha1, kind: Rollout }]
  - name: KEDA scales a Deployment by default
    object:
      &keda {
        <<: *autoscaler,
        apiVersion: keda.sh/v1alpha1,
        kind: ScaledObject,
        spec: { scaleTargetRef: { name: web } },
      }
    others: [*web]
  - name: a placeholder
    object: { <<: *autoscaler, spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: <name> } } }
fail:
  - name: the workload is of another kind
    object: *autoscaler
    others: [{ apiVersion: apps/v1, kind: StatefulSet, metadata: { name: web, namespace: shop } }]
    findings: &missing
      - &finding
        at: /spec/scaleTargetRef/name
        message: the autoscaler scales the apps/Deployment "web", which was not found
  - name: it is in another namespace
    object: *autoscaler
    others: [{ <<: *web, metadata: { name: web, namespace: blog } }]
    findings: *missing
  - name: it is of another group
    object: { <<: *autoscaler, spec: { scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: web } } }
    others: [{ <<: *web, apiVersion: example.com/v1, kind: StatefulSet, metadata: { name: web, namespace: shop } }]
    filesOnly: true
    findings:
      [
        {
          <<: *finding,
          severity: info,
          message: 'the autoscaler scales the apps/StatefulSet "web", which was not found',
        },
      ]
  - name: no apiVersion means the core group
    filesOnly: true
    object: { <<: *autoscaler, spec: { scaleTargetRef: { kind: Deployment, name: web } } }
    others: [*web]
    findings: [{ <<: *finding, message: 'the autoscaler scales the Deployment "web", which was not found' }]
  - name: a custom resource that is not there
    filesOnly: true
    object: *forRollout
    others: [*web]
    findings: [{ <<: *finding, message: 'the autoscaler scales the argoproj.io/Rollout "web", which was not found' }]
  - name: KEDA's target
    object: *keda
    findings: *missing
  - name: a chart may make it
    filesOnly: true
    object: *autoscaler
    others:
      [{ apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: { name: shop, namespace: flux-system } }]
    findings: [{ <<: *finding, severity: info }]
