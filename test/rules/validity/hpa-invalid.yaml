pass:
  - name: bounds in order
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        minReplicas: 2
        maxReplicas: 5
  - name: a whole metric
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }]
        maxReplicas: 5
  - name: a later version may scale to zero
    settings: { kubernetesVersion: "1.37" }
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        minReplicas: 0
        metrics: [{ type: External, external: { metric: { name: queue }, target: { type: Value, value: 1 } } }]
        maxReplicas: 5
fail:
  - name: the minimum is above the maximum
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        minReplicas: 10
        maxReplicas: 5
    findings:
      - at: /spec/minReplicas
        message: the HorizontalPodAutoscaler sets spec.minReplicas to 10, which is above maxReplicas of 5
  - name: a minimum of zero
    settings: { kubernetesVersion: "1.34" }
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        minReplicas: 0
        metrics: [{ type: External, external: { metric: { name: queue }, target: { type: Value, value: 1 } } }]
        maxReplicas: 5
    findings:
      - at: /spec/minReplicas
        message: the HorizontalPodAutoscaler sets spec.minReplicas to 0, which is below 1
  - name: zero pods have no CPU to measure
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        minReplicas: 0
        maxReplicas: 5
    findings:
      - at: /spec/minReplicas
        message: the HorizontalPodAutoscaler sets spec.minReplicas to 0, which is below 1
  - name: a maximum of zero
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        maxReplicas: 0
    findings:
      - at: /spec/maxReplicas
        message: the HorizontalPodAutoscaler sets spec.maxReplicas to 0, which is below 1
  - name: a target without a value
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization } } }]
        maxReplicas: 5
    findings:
      - at: /spec/metrics/0/resource/target
        message: the HorizontalPodAutoscaler sets spec.metrics[0].resource.target without averageUtilization or averageValue
  - name: a target with two
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        metrics:
          [
            {
              type: Resource,
              resource: { name: cpu, target: { type: Utilization, averageUtilization: 80, averageValue: 1 } },
            },
          ]
        maxReplicas: 5
    findings:
      - at: /spec/metrics/0/resource/target/averageValue
        message: the HorizontalPodAutoscaler sets spec.metrics[0].resource.target.averageValue, which cannot go with averageUtilization
  - name: a metric without its block
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        metrics: [{ type: Pods }]
        maxReplicas: 5
    findings:
      - at: /spec/metrics/0/pods/metric/name
        message: the HorizontalPodAutoscaler has no spec.metrics[0].pods.metric.name
  - name: a target without its group
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: v1, kind: Deployment, name: web }
        maxReplicas: 5
    findings:
      - at: /spec/scaleTargetRef/apiVersion
        message: the HorizontalPodAutoscaler sets spec.scaleTargetRef.apiVersion to "v1", which names no API group
  - name: a target without an apiVersion
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { kind: Deployment, name: web }
        maxReplicas: 5
    findings:
      - at: /spec/scaleTargetRef/apiVersion
        message: the HorizontalPodAutoscaler has no spec.scaleTargetRef.apiVersion
  - name: a window of more than an hour
    object:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
        behavior: { scaleDown: { stabilizationWindowSeconds: 7200 } }
        maxReplicas: 5
    findings:
      - at: /spec/behavior/scaleDown/stabilizationWindowSeconds
        message: the HorizontalPodAutoscaler sets spec.behavior.scaleDown.stabilizationWindowSeconds to 7200, which is above 3600
