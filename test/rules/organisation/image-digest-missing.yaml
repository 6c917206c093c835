pass:
  - name: a digest
    pod:
      containers:
        - name: app
          image: nginx:1.27@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
  - name: an exempt image
    parameters: { exempt: ["ghcr.io/acme/*"] }
    pod:
      containers:
        - image: "ghcr.io/acme/shop:1.4.2"
  - name: placeholders
    pod:
      containers:
        - image: "auto"
        - image: "${IMAGE}"
fail:
  - name: only a tag
    pod:
      containers: [{ name: app, image: "nginx:1.27" }]
    findings:
      - at: /containers/0/image
        message: container "app" uses "nginx:1.27", which has no digest
  - name: a lookalike is not exempt
    parameters: { exempt: [a.io] }
    pod:
      containers:
        - image: "a.io.evil/x:1"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io.evil/x:1", which has no digest'
  - name: an image volume
    pod:
      volumes: [{ name: model, image: { reference: "a.io/model:3" } }]
    findings:
      - at: /volumes/0/image/reference
        message: volume "model" uses "a.io/model:3", which has no digest
