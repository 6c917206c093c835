pass:
  - name: the container has a probe
    pod: { containers: [{ name: app, livenessProbe: { httpGet: { path: /alive, port: 8080 } } }] }
  - name: init and ephemeral containers may not have probes
    pod: { initContainers: [{ name: setup }], ephemeralContainers: [{ name: debug }] }
  - name: a pod that runs to completion
    pod: { restartPolicy: OnFailure, containers: [{ name: app }] }
  - name: a Job
    object: { apiVersion: batch/v1, kind: Job, spec: { template: { spec: { containers: [{ name: app }] } } } }
fail:
  - name: the container has no probe
    pod: { containers: [{ name: app }] }
    findings:
      - { at: /containers/0/livenessProbe, message: container "app" has no liveness probe }
  - name: sidecars count too
    pod: { initContainers: [{ name: proxy, restartPolicy: Always }] }
    findings:
      - { at: /initContainers/0/livenessProbe, message: init container "proxy" has no liveness probe }
  - name: OpenShift adds no probes to a DeploymentConfig
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      spec: { template: { spec: { containers: [{ name: app }] } } }
    findings:
      - { at: /spec/template/spec/containers/0/livenessProbe, message: container "app" has no liveness probe }
