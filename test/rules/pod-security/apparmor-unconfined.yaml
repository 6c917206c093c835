pass:
  - name: the runtime's profile
    pod:
      containers: [{ name: app, securityContext: { appArmorProfile: { type: RuntimeDefault } } }]
  - name: a profile on the node
    pod:
      securityContext: { appArmorProfile: { type: Localhost, localhostProfile: web } }
      containers: [{ name: app }]
  - name: values of the wrong type are skipped
    pod:
      securityContext: { appArmorProfile: Unconfined }
      containers: [{ name: app, securityContext: { appArmorProfile: { type: false } } }]
  - name: the allowed annotations
    object:
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations:
          container.apparmor.security.beta.kubernetes.io/a: runtime/default
          container.apparmor.security.beta.kubernetes.io/b: localhost/web
          container.apparmor.security.beta.kubernetes.io/c: ""
          example.com/apparmor: unconfined
      spec:
        containers: [{ name: a }, { name: b }, { name: c }]
  - name: a workload's own annotations do not reach its pods
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, annotations: { container.apparmor.security.beta.kubernetes.io/app: unconfined } }
      spec: { template: { spec: { containers: [{ name: app }] } } }
  - name: a container's exemption covers its annotation
    settings: { exemptions: [{ containers: [build] }] }
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { container.apparmor.security.beta.kubernetes.io/build: unconfined } }
      spec: { containers: [{ name: app }, { name: build }] }
fail:
  - name: an unconfined container
    pod:
      containers: [{ name: app, securityContext: { appArmorProfile: { type: Unconfined } } }]
    findings:
      - at: /containers/0/securityContext/appArmorProfile/type
        message: 'container "app" sets appArmorProfile.type: "Unconfined"'
  - name: the pod's profile counts even if overridden
    pod:
      securityContext: { appArmorProfile: { type: Unconfined } }
      containers: [{ name: app, securityContext: { appArmorProfile: { type: RuntimeDefault } } }]
    findings:
      - { at: /securityContext/appArmorProfile/type, message: 'the pod sets appArmorProfile.type: "Unconfined"' }
  - name: a profile without a type
    pod:
      securityContext: { appArmorProfile: {} }
      containers: [{ name: app }]
    findings:
      - { at: /securityContext/appArmorProfile/type, message: the pod sets appArmorProfile without a type }
  - name: a template's annotations, whether or not the container exists
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          metadata:
            annotations:
              container.apparmor.security.beta.kubernetes.io/app: unconfined
              container.apparmor.security.beta.kubernetes.io/gone: docker/default
          spec: { containers: [{ name: app }] }
    findings:
      - at: /spec/template/metadata/annotations/container.apparmor.security.beta.kubernetes.io~1app
        message: 'an annotation gives container "app" the AppArmor profile "unconfined"'
      - at: /spec/template/metadata/annotations/container.apparmor.security.beta.kubernetes.io~1gone
        message: 'an annotation gives container "gone" the AppArmor profile "docker/default"'
