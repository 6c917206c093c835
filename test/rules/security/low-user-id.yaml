pass:
  - name: the pod sets high IDs
    pod: { securityContext: { runAsUser: 10000, runAsGroup: 10000 }, containers: [{ name: app }] }
  - name: the container overrides the pod
    pod:
      securityContext: { runAsUser: 1, runAsGroup: 20000 }
      containers: [{ name: app, securityContext: { runAsUser: 20000 } }]
  - name: a user namespace
    pod: { hostUsers: false, containers: [{ name: app }] }
  - name: a Windows pod
    pod: { os: { name: windows }, containers: [{ name: app }] }
  - name: OpenShift assigns its own
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      spec: { template: { spec: { containers: [{ name: app }] } } }
fail:
  - name: a low user ID
    pod: { containers: [{ name: app, securityContext: { runAsUser: 1000, runAsGroup: 10000 } }] }
    findings:
      - { at: /containers/0/securityContext/runAsUser, message: 'container "app" has runAsUser: 1000, below 10000' }
  - name: an inherited user and no group
    except: [apps.openshift.io]
    pod: { securityContext: { runAsUser: 9999 }, containers: [{ name: app }] }
    findings:
      - { at: /securityContext/runAsUser, message: 'container "app" has runAsUser: 9999, below 10000' }
      - { at: /containers/0/securityContext/runAsGroup, message: container "app" has no runAsGroup }
