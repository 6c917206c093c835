pass:
  - name: no later version is judged
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        securityContext: { seLinuxChangePolicy: MountOption }
    settings: { kubernetesVersion: "1.35" }
fail:
  - name: a policy behind a gate
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        securityContext: { seLinuxChangePolicy: MountOption }
    settings: { kubernetesVersion: "1.34" }
    findings:
      - at: /spec/securityContext/seLinuxChangePolicy
        message: the pod sets securityContext.seLinuxChangePolicy to "MountOption", which needs the feature gate SELinuxMount
