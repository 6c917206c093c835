pass:
  - name: the policy is set
    pod: { containers: [{ name: app, image: "app:1.0", imagePullPolicy: IfNotPresent }] }
  - name: Istio completes its proxy
    pod: { containers: [{ name: istio-proxy, image: auto }] }
fail:
  - name: the policy is unset
    pod: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - { at: /containers/0/imagePullPolicy, message: container "app" has no imagePullPolicy }
  - name: an empty policy in an init container
    pod: { initContainers: [{ name: setup, imagePullPolicy: "" }] }
    findings:
      - { at: /initContainers/0/imagePullPolicy, message: init container "setup" has no imagePullPolicy }
