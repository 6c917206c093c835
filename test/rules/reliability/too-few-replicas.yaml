pass:
  - name: two replicas
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: 2 } }
  - name: scaled to zero
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: 0 } }
  - name: a placeholder is skipped
    object: { apiVersion: apps/v1, kind: Deployment, spec: { replicas: $REPLICAS } }
  - name: an autoscaler keeps two
    object: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: { minReplicas: 2, maxReplicas: 5 } }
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
