pass:
  - name: the count is left to the autoscaler
    object: &unset { apiVersion: apps/v1, kind: Deployment, metadata: { name: web, namespace: shop }, spec: {} }
    others:
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web, namespace: shop }
        spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } }
  - name: no autoscaler
    object: &three { <<: *unset, spec: { replicas: 3 } }
  - name: zero pauses the autoscaler
    object: { <<: *unset, spec: { replicas: 0 } }
    others: [*autoscaler]
  - name: the autoscaler is for another kind
    object: { <<: *three, kind: StatefulSet }
    others: [*autoscaler]
  - name: the autoscaler is in another namespace
    object: *three
    others: [{ <<: *autoscaler, metadata: { name: web, namespace: blog } }]
fail:
  - name: both set the count
    object: *three
    others: [*autoscaler]
    findings: [{ at: /spec/replicas, message: 'replicas is 3, although the HorizontalPodAutoscaler "web" sets it' }]
    fixed: *unset
  - name: a ScaledObject is an autoscaler too
    object: *three
    others:
      [
        {
          apiVersion: keda.sh/v1alpha1,
          kind: ScaledObject,
          metadata: { name: queue },
          spec: { scaleTargetRef: { name: web } },
        },
      ]
    findings: [{ at: /spec/replicas, message: 'replicas is 3, although the ScaledObject "queue" sets it' }]
    fixed: *unset
