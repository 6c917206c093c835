pass:
  - name: a tag of digits
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: shop/basket:7310442 }] }
  - name: a variable
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: "shop/basket:${TAG}" }] }
fail:
  - name: a number in exponent form
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: shop/basket:7.310442e+06 }] }
    findings:
      - at: /spec/containers/0/image
        message: container "app" has the image "shop/basket:7.310442e+06", which no node can pull
  - name: a scheme
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: https://example.com/basket:1 }] }
    findings:
      - at: /spec/containers/0/image
        message: container "app" has the image "https://example.com/basket:1", which no node can pull
  - name: a password is never shown
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec: { containers: [{ name: app, image: ann:hunter2@example.com/basket:1 }] }
    findings:
      - at: /spec/containers/0/image
        message: container "app" has an image which no node can pull
