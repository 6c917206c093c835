pass:
  - name: the Secret is mounted
    pod:
      containers: [{ name: app, volumeMounts: [{ name: db, mountPath: /run/db }] }]
      volumes: [{ name: db, secret: { secretName: db } }]
  - name: ConfigMaps are no secret
    pod:
      containers:
        - name: app
          env: [{ name: HOST, valueFrom: { configMapKeyRef: { name: db, key: host } } }]
          envFrom: [{ configMapRef: { name: db } }]
fail:
  - name: one key of a Secret
    pod:
      containers:
        - name: app
          env: [{ name: PASSWORD, valueFrom: { secretKeyRef: { name: db, key: password } } }]
    findings:
      - at: /containers/0/env/0/valueFrom/secretKeyRef
        message: container "app" reads the Secret "db" into its environment
  - name: a whole Secret
    pod: { initContainers: [{ name: setup, envFrom: [{ secretRef: { name: db } }] }] }
    findings:
      - at: /initContainers/0/envFrom/0/secretRef
        message: init container "setup" reads the Secret "db" into its environment
