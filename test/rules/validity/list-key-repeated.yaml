pass:
  - name: one number for two protocols
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports: [{ containerPort: 53 }, { containerPort: 53, protocol: UDP }]
  - name: applied on the client's side
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    delivery: { applied: client-side }
  - name: replaced whole
    object: &replaced
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations: { argocd.argoproj.io/sync-options: Replace=true }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    delivery: { application: {}, applied: server-side }
  - name: the object turns off the server-side apply of its Application
    object:
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations: { argocd.argoproj.io/sync-options: ServerSideApply=false }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    delivery: { application: {}, applied: server-side }
fail:
  - name: Flux applies the pod on the server's side
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    delivery: { applied: server-side }
    findings:
      - at: /spec/containers/0/ports/1/containerPort
        message: container "app" sets ports[1].containerPort to 7600, which server-side apply refuses twice in one list
  - name: Flux takes no notice of Argo CD's options
    object: *replaced
    delivery: { applied: server-side }
    findings:
      - at: /spec/containers/0/ports/1/containerPort
        message: container "app" sets ports[1].containerPort to 7600, which server-side apply refuses twice in one list
  - name: the object asks for it
    object:
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations: { argocd.argoproj.io/sync-options: "Prune=false,ServerSideApply=true" }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    delivery: { applied: client-side }
    findings:
      - at: /spec/containers/0/ports/1/containerPort
        message: container "app" sets ports[1].containerPort to 7600, which server-side apply refuses twice in one list
  - name: applied in an unknown way
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - { name: peers, containerPort: 7600 }
              - { name: gossip, containerPort: 7600 }
    findings:
      - at: /spec/containers/0/ports/1/containerPort
        message: container "app" sets ports[1].containerPort to 7600, which server-side apply refuses twice in one list
        severity: warning
