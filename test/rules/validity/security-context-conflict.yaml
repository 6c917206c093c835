pass:
  - name: no privileges, and no way to gain them
    pod:
      containers:
        [{ name: app, image: "app:1.0", securityContext: { privileged: false, allowPrivilegeEscalation: false } }]
  - name: the server looks only for the name with CAP_
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            securityContext: { allowPrivilegeEscalation: false, capabilities: { add: [SYS_ADMIN] } },
          },
        ]
  - name: an unmasked /proc in a user namespace
    pod:
      hostUsers: false
      containers: [{ name: app, image: "app:1.0", securityContext: { procMount: Unmasked } }]
  - name: an old server drops procMount
    settings: { kubernetesVersion: "1.32" }
    pod:
      containers: [{ name: app, image: "app:1.0", securityContext: { procMount: Unmasked } }]
  - name: what Windows has too
    pod:
      os: { name: windows }
      containers: [{ name: app, image: "app:1.0", securityContext: { runAsNonRoot: true } }]
fail:
  - name: privileged, but may not gain privileges
    pod:
      containers:
        [{ name: app, image: "app:1.0", securityContext: { privileged: true, allowPrivilegeEscalation: false } }]
    findings:
      - at: /containers/0/securityContext/privileged
        message: 'container "app" sets securityContext.privileged to true, which cannot go with allowPrivilegeEscalation: false'
  - name: the same with CAP_SYS_ADMIN
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            securityContext: { allowPrivilegeEscalation: false, capabilities: { add: [CAP_SYS_ADMIN] } },
          },
        ]
    findings:
      - at: /containers/0/securityContext/capabilities/add/0
        message: 'container "app" sets securityContext.capabilities.add[0] to "CAP_SYS_ADMIN", which cannot go with allowPrivilegeEscalation: false'
  - name: a local profile without its file
    pod:
      containers: [{ name: app, image: "app:1.0", securityContext: { seccompProfile: { type: Localhost } } }]
    findings:
      - at: /containers/0/securityContext/seccompProfile/localhostProfile
        message: container "app" has no securityContext.seccompProfile.localhostProfile
  - name: a file for another type of profile
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            securityContext: { seccompProfile: { type: RuntimeDefault, localhostProfile: app.json } },
          },
        ]
    findings:
      - at: /containers/0/securityContext/seccompProfile/localhostProfile
        message: container "app" sets securityContext.seccompProfile.localhostProfile to "app.json", which needs the type Localhost
  - name: an unmasked /proc among the host's users
    pod:
      containers: [{ name: app, image: "app:1.0", securityContext: { procMount: Unmasked } }]
    findings:
      - at: /containers/0/securityContext/procMount
        message: 'container "app" sets securityContext.procMount to "Unmasked", which needs hostUsers: false'
  - name: the host's processes from a user namespace
    pod:
      hostUsers: false
      hostPID: true
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /hostPID
        message: "the pod sets hostPID to true, which cannot go with hostUsers: false"
  - name: two process namespaces
    pod:
      shareProcessNamespace: true
      hostPID: true
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /shareProcessNamespace
        message: the pod sets shareProcessNamespace to true, which needs hostPID to be false
  - name: mounts that reach the host without privileges
    pod:
      volumes: [{ name: data }]
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            volumeMounts: [{ name: data, mountPath: /data, mountPropagation: Bidirectional }],
          },
        ]
    findings:
      - at: /containers/0/volumeMounts/0/mountPropagation
        message: 'container "app" sets volumeMounts[0].mountPropagation to "Bidirectional", which needs privileged: true'
  - name: Linux settings on Windows
    pod:
      os: { name: windows }
      securityContext: { runAsUser: 1000 }
      containers: [{ name: app, image: "app:1.0", securityContext: { readOnlyRootFilesystem: true } }]
    findings:
      - at: /containers/0/securityContext/readOnlyRootFilesystem
        message: container "app" sets securityContext.readOnlyRootFilesystem to true, which a Windows pod cannot have
      - at: /securityContext/runAsUser
        message: the pod sets securityContext.runAsUser to 1000, which a Windows pod cannot have
  - name: Windows settings on Linux
    pod:
      os: { name: linux }
      containers: [{ name: app, image: "app:1.0", securityContext: { windowsOptions: { runAsUserName: web } } }]
    findings:
      - at: /containers/0/securityContext/windowsOptions
        message: container "app" sets securityContext.windowsOptions, which a Linux pod cannot have
