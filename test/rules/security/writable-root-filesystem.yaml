pass:
  - name: the root filesystem is read-only
    pod: { containers: [{ name: app, securityContext: { readOnlyRootFilesystem: true } }] }
  - name: a Windows pod
    pod: { os: { name: windows }, containers: [{ name: app }] }
  - name: a pod for Windows nodes
    pod: { nodeSelector: { kubernetes.io/os: windows }, containers: [{ name: app }] }
  - name: Istio completes its proxy
    pod: { containers: [{ name: istio-proxy, image: auto }] }
  - name: a value of the wrong type is skipped
    pod: { containers: [{ name: app, securityContext: { readOnlyRootFilesystem: "true" } }] }
fail:
  - name: it is writable by default
    pod: { containers: [{ name: app }] }
    findings:
      - at: /containers/0/securityContext/readOnlyRootFilesystem
        message: container "app" has a writable root filesystem
    fixed: { containers: [{ name: app, securityContext: { readOnlyRootFilesystem: true } }] }
  - name: false in an init container
    pod: { initContainers: [{ name: setup, securityContext: { readOnlyRootFilesystem: false } }] }
    findings:
      - at: /initContainers/0/securityContext/readOnlyRootFilesystem
        message: init container "setup" has a writable root filesystem
    fixed: { initContainers: [{ name: setup, securityContext: { readOnlyRootFilesystem: true } }] }
