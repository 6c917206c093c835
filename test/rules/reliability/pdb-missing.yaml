pass:
  - name: a budget selects the pods
    object: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, namespace: shop }
      spec:
        replicas: 3
        template: &template { metadata: { labels: { app: web } }, spec: { containers: [{ name: app }] } }
    others:
      - &budget
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: { name: web, namespace: shop }
        spec: { maxUnavailable: 1, selector: { matchLabels: { app: web } } }
  - name: one replica
    object: &unset { <<: *web, spec: { template: *template } }
  - name: an empty selector covers the namespace
    object: *web
    others: [{ <<: *budget, spec: { selector: {} } }]
  - name: an expression matches
    object: *web
    others:
      [{ <<: *budget, spec: { selector: { matchExpressions: [{ key: app, operator: In, values: [api, web] }] } } }]
  - name: an autoscaler may go down to one
    object: *web
    others:
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec: { scaleTargetRef: &target { apiVersion: apps/v1, kind: Deployment, name: web } }
fail:
  - name: three replicas without a budget
    object: *web
    findings: &three [{ at: /spec/replicas, message: no PodDisruptionBudget protects the 3 replicas }]
  - name: an absent selector covers nothing
    object: { <<: *web, kind: StatefulSet }
    others: [{ <<: *budget, spec: { maxUnavailable: 1 } }]
    findings: *three
  - name: the budget is in another namespace
    object: *web
    others: [{ <<: *budget, metadata: { name: web, namespace: blog } }]
    findings: *three
  - name: an autoscaler keeps three
    object: *unset
    others: [{ <<: *autoscaler, spec: { minReplicas: 3, scaleTargetRef: *target } }]
    findings: *three
