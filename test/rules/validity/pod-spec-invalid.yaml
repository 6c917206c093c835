pass:
  - name: a sleep within the grace period
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            lifecycle: { preStop: { sleep: { seconds: 60 } } }
        terminationGracePeriodSeconds: 90
  - name: a later version has a restart policy for each container
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: app:1, restartPolicy: Never }] }
    settings: { kubernetesVersion: "1.35" }
  - name: an underscore in a search domain
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        dnsConfig: { searches: [_tcp.example.com] }
fail:
  - name: a sleep beyond the default grace period
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            lifecycle: { preStop: { sleep: { seconds: 60 } } }
    findings:
      - at: /spec/containers/0/lifecycle/preStop/sleep/seconds
        message: container "app" sets lifecycle.preStop.sleep.seconds to 60, which is above the grace period of 30
  - name: an older version has a restart policy only for sidecars
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: app:1, restartPolicy: Never }] }
    settings: { kubernetesVersion: "1.33" }
    findings:
      - at: /spec/containers/0/restartPolicy
        message: container "app" sets restartPolicy to "Never", which only an init container may have
  - name: an older version takes no underscore
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        dnsConfig: { searches: [_tcp.example.com] }
    settings: { kubernetesVersion: "1.32" }
    findings:
      - at: /spec/dnsConfig/searches/0
        message: the pod sets dnsConfig.searches[0] to "_tcp.example.com", which is no domain
  - name: a variable may mend a sysctl
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        securityContext: { sysctls: [{ name: "${SYSCTL}", value: "1" }] }
    findings:
      - at: /spec/securityContext/sysctls/0/name
        message: the pod sets securityContext.sysctls[0].name to "${SYSCTL}", which is no sysctl
        severity: warning
