pass:
  - name: a namespace of its own
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { containers: [{ name: app }] }
  - name: a critical add-on
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: kube-system }
      spec: { priorityClassName: system-cluster-critical, containers: [{ name: app }] }
fail:
  - name: an application
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: kube-system }
      spec: { containers: [{ name: app }] }
    findings:
      - at: /metadata/namespace
        message: the workload runs in kube-system
  - name: a Deployment with another priority
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, namespace: kube-system }
      spec:
        template:
          spec: { priorityClassName: high, containers: [{ name: app }] }
    findings:
      - at: /metadata/namespace
        message: the workload runs in kube-system
