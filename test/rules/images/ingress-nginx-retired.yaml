pass:
  - name: F5's controller
    pod:
      containers: [{ name: app, image: "nginx/nginx-ingress:5.0.0" }]
  - name: the project's certificate job
    pod:
      containers: [{ name: app, image: "registry.k8s.io/ingress-nginx/kube-webhook-certgen:v1.5.2" }]
  - name: another project whose name ends alike
    pod:
      containers: [{ name: app, image: "example.com/not-ingress-nginx/controller:1" }]
fail:
  - name: the controller
    pod:
      containers: [{ name: app, image: "registry.k8s.io/ingress-nginx/controller:v1.12.1" }]
    findings:
      - at: /containers/0/image
        message: 'container "app" runs ingress-nginx, which gets no more security fixes'
  - name: the chroot image from a mirror
    pod:
      containers: [{ name: app, image: "mirror.example.com/k8s/ingress-nginx/controller-chroot:v1.12.1" }]
    findings:
      - at: /containers/0/image
        message: 'container "app" runs ingress-nginx, which gets no more security fixes'
