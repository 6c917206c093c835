pass:
  - name: the current label
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        nodeSelector: { kubernetes.io/os: linux }
fail:
  - name: the beta label
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        nodeSelector: { beta.kubernetes.io/os: linux }
    findings:
      - at: /spec/nodeSelector/beta.kubernetes.io~1os
        message: the pod has the key nodeSelector["beta.kubernetes.io/os"], which is deprecated
  - name: an annotation that does nothing
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { scheduler.alpha.kubernetes.io/critical-pod: "" } }
      spec: { containers: [{ name: app, image: app:1 }] }
    findings:
      - at: /metadata/annotations/scheduler.alpha.kubernetes.io~1critical-pod
        message: the Pod has the key metadata.annotations["scheduler.alpha.kubernetes.io/critical-pod"], which is deprecated
