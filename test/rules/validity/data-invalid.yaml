pass:
  - name: base64 under data
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      data: { user: YWRtaW4= }
  - name: the keys of a type may be in either map, and empty
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/tls
      data: { tls.crt: "" }
      stringData: { tls.key: "" }
  - name: Docker's configuration
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/dockerconfigjson
      data: { .dockerconfigjson: e30= }
  - name: SOPS decrypts it first
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      data: { user: "ENC[AES256_GCM,data:x]" }
      sops: { version: 3.9.0 }
fail:
  - name: plain text under data
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      data: { user: admin }
    findings:
      - at: /data/user
        message: the Secret sets data.user, which is not base64
  - name: a path for a key
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web }
      data: { conf/app.ini: "" }
    findings:
      - at: /data/conf~1app.ini
        message: the ConfigMap has the key data["conf/app.ini"], which is not a data key
  - name: one key in both maps
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web }
      data: { logo: "" }
      binaryData: { logo: "" }
    findings:
      - at: /binaryData/logo
        message: the ConfigMap sets binaryData.logo, which is a key of data too
  - name: TLS without its key
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/tls
      data: { tls.crt: "" }
    findings:
      - at: /data/tls.key
        message: the Secret has no data["tls.key"]
  - name: TLS without its certificate
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/tls
      stringData: { tls.key: "" }
    findings:
      - at: /stringData/tls.crt
        message: the Secret has no stringData["tls.crt"]
  - name: Docker's configuration is no JSON
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/dockerconfigjson
      stringData: { .dockerconfigjson: "user:password" }
    findings:
      - at: /stringData/.dockerconfigjson
        message: the Secret sets stringData[".dockerconfigjson"], which is no JSON object
  - name: SSH without its key
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/ssh-auth
    findings:
      - at: /data/ssh-privatekey
        message: the Secret has no data.ssh-privatekey
  - name: a login without a name or a password
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/basic-auth
    findings:
      - at: /data/password
        message: the Secret has no data.password
  - name: a token for no account
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: web }
      type: kubernetes.io/service-account-token
    findings:
      - at: /metadata/annotations/kubernetes.io~1service-account.name
        message: the Secret has no metadata.annotations["kubernetes.io/service-account.name"]
