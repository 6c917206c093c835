pass:
  - name: the password comes from a Secret
    pod:
      containers:
        - name: app
          env: [{ name: DB_PASSWORD, valueFrom: { secretKeyRef: { name: db, key: password } } }]
  - name: names that only mention a secret
    pod:
      containers:
        - name: app
          env:
            - { name: KEYCLOAK_URL, value: "https://id.example" }
            - { name: TOKEN_TTL, value: "900" }
            - { name: SECRET_NAME, value: db }
            - { name: SORT_KEY, value: date }
  - name: names that end like a secret's and are not
    pod:
      containers:
        - name: app
          env:
            - { name: TLS_SECRET, value: web-tls }
            - { name: imagePullSecret, value: registry }
            - { name: EOS_TOKEN, value: end }
            - { name: ETCD_INITIAL_CLUSTER_TOKEN, value: blue }
            - { name: STRIPE_PUBLISHABLE_API_KEY, value: pk_live_4fz }
  - name: switches and paths
    pod:
      containers:
        - name: app
          env:
            - { name: A_PASSWORD, value: "" }
            - { name: USE_TOKEN, value: "False" }
            - { name: ALLOW_EMPTY_PASSWORD, value: "yes" }
            - { name: B_TOKEN, value: /run/token }
            - { name: C_TOKEN, value: 'C:\keys\token' }
  - name: references
    pod:
      containers:
        - name: app
          env:
            - { name: A_TOKEN, value: Bearer $(RAW) }
            - { name: B_TOKEN, value: "vault:secret/data/app#token" }
            - { name: C_TOKEN, value: projects/shop/secrets/token/versions/1 }
            - { name: D_TOKEN, value: token@azurekeyvault }
            - { name: E_TOKEN, value: "ref+awssm://token" }
  - name: placeholders
    pod:
      containers:
        - name: app
          env:
            - { name: A_TOKEN, value: "${token}" }
            - { name: B_TOKEN, value: $TOKEN }
            - { name: C_TOKEN, value: "{{ .Values.token }}" }
            - { name: D_TOKEN, value: <paste it here> }
            - { name: E_TOKEN, value: your-token }
            - { name: F_TOKEN, value: MAIL_TOKEN_VALUE }
            - { name: G_TOKEN, value: change-me }
            - { name: H_TOKEN, value: "****" }
            - { name: I_TOKEN, value: YourTokenHere }
  - name: an access key beside a secret key is a user name
    pod:
      containers:
        - name: app
          env:
            - { name: S3_ACCESS_KEY, value: uploader }
            - { name: S3_SECRET_KEY, valueFrom: { secretKeyRef: { name: s3, key: key } } }
fail:
  - name: a password in the manifest
    pod: { containers: [{ name: app, env: [{ name: DB_PASSWORD, value: hunter2 }] }] }
    findings:
      - at: /containers/0/env/0/value
        message: container "app" has what looks like a secret in the variable "DB_PASSWORD"
  - name: any case and any separator
    pod:
      initContainers:
        - name: setup
          env:
            - { name: maps.api-key, value: k3j4 }
            - { name: PGPASSWORD, value: $ecret }
            - { name: awsSecretAccessKey, value: K3J4 }
    findings:
      - at: /initContainers/0/env/0/value
        message: init container "setup" has what looks like a secret in the variable "maps.api-key"
      - at: /initContainers/0/env/1/value
        message: init container "setup" has what looks like a secret in the variable "PGPASSWORD"
      - at: /initContainers/0/env/2/value
        message: init container "setup" has what looks like a secret in the variable "awsSecretAccessKey"
  - name: an access key by itself
    pod: { containers: [{ name: app, env: [{ name: STORAGE_ACCESS_KEY, value: k3j4 }] }] }
    findings:
      - at: /containers/0/env/0/value
        message: container "app" has what looks like a secret in the variable "STORAGE_ACCESS_KEY"
  - name: a private key under any name
    pod:
      containers: [{ name: app, env: [{ name: IDENTITY, value: "-----BEGIN EC PRIVATE KEY-----\nbm90IGEga2V5" }] }]
    findings:
      - { at: /containers/0/env/0/value, message: container "app" has a private key in the variable "IDENTITY" }
