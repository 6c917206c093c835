pass:
  - name: there is room to scale
    object: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: 2, maxReplicas: 5 } }
  - name: placeholders are skipped
    object:
      { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: $MIN, maxReplicas: $MAX } }
fail:
  - name: the bounds are equal
    object: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: 3, maxReplicas: 3 } }
    findings:
      - { at: /spec/maxReplicas, message: minReplicas and maxReplicas are both 3 }
  - name: an unset minimum is one
    object: { apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: { maxReplicas: 1 } }
    findings:
      - { at: /spec/maxReplicas, message: minReplicas and maxReplicas are both 1 }
