pass:
  - name: the image has a version
    pod: { containers: [{ name: app, image: "nginx:1.27.3" }] }
  - name: a digest pins any tag
    pod:
      containers:
        - { name: a, image: "nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef" }
        - { name: b, image: "nginx:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef" }
  - name: a registry port and a tag
    pod: { containers: [{ name: app, image: "registry.example:5000/app:latest-3" }] }
  - name: Istio replaces the image auto
    pod: { containers: [{ name: istio-proxy, image: auto }] }
  - name: placeholders and absent images are skipped
    pod:
      containers:
        - { name: a, image: $IMAGE }
        - { name: b, image: <image> }
        - { name: c, image: "ko://example.com/cmd/app" }
        - { name: d }
  - name: an OpenShift trigger replaces the image
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      spec:
        triggers: [{ type: ImageChange, imageChangeParams: { containerNames: [app] } }]
        template: { spec: { containers: [{ name: app, image: app }] } }
fail:
  - name: the tag is latest
    pod: { containers: [{ name: app, image: "nginx:latest" }] }
    findings:
      - { at: /containers/0/image, message: 'container "app" uses the image "nginx:latest", whose tag moves' }
  - name: a registry port is no tag
    pod: { initContainers: [{ name: setup, image: "host:5000/app" }] }
    findings:
      - {
          at: /initContainers/0/image,
          message: 'init container "setup" uses the image "host:5000/app", which has no tag',
        }
  - name: ephemeral containers count too
    pod: { ephemeralContainers: [{ name: debug, image: busybox }] }
    findings:
      - at: /ephemeralContainers/0/image
        message: ephemeral container "debug" uses the image "busybox", which has no tag
