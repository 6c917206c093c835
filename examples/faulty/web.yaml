apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: app
          image: ghcr.io/acme/web:latest
          resources:
            limits: { cpu: 1, memory: 256Mi }
          securityContext:
            privileged: true
