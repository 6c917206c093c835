pass:
  - name: two replicas
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: 2 } }
  - name: scaled to zero
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: 0 } }
  - name: a placeholder is skipped
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: $REPLICAS } }
  - name: an autoscaler keeps two
    object: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: 2, maxReplicas: 5 } }
  - name: an autoscaler overrides replicas
    object:
      &web { apiVersion: apps/v1, kind: Deployment, metadata: { name: web, namespace: shop }, spec: { replicas: 1 } }
    others:
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web, namespace: shop }
        spec: { minReplicas: 2, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } }
  - name: so does KEDA
    filesOnly: true
    object: *web
    others: [&keda { apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: { scaleTargetRef: { name: web } } }]
  - name: KEDA scales to zero by default
    object: *keda
fail:
  - name: one replica
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: 1 } }
    findings: &one
      - { at: /spec/replicas, message: "replicas is 1, below the minimum of 2" }
  - name: unset is one
    object: { apiVersion: apps/v1, kind: Deployment, spec: {} }
    findings: *one
  - name: an autoscaler below a chosen minimum
    parameters: { min: 3 }
    object: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: 2, maxReplicas: 5 } }
    findings:
      - { at: /spec/minReplicas, message: "minReplicas is 2, below the minimum of 3" }
  - name: KEDA's minimum
    object: { <<: *keda, spec: { minReplicaCount: 1 } }
    findings: [{ at: /spec/minReplicaCount, message: "minReplicaCount is 1, below the minimum of 2" }]
  - name: the autoscaler is in another namespace
    object: *web
    others: [{ <<: *autoscaler, metadata: { name: web, namespace: blog } }]
    findings: *one
  - name: it stands when the autoscalers are unknown
    settings: { elsewhere: [{ kinds: [HorizontalPodAutoscaler] }] }
    object: *web
    findings: *one
