pass:
  - name: a certificate is public
    object:
      apiVersion: v1
      kind: ConfigMap
      data: { ca.crt: "-----BEGIN CERTIFICATE-----\nbm90IGEga2V5" }
  - name: a public key, and binary data that is not base64
    object:
      apiVersion: v1
      kind: ConfigMap
      data: { key.pub: "-----BEGIN PUBLIC KEY-----\nbm90IGEga2V5" }
      binaryData: { blob: "?" }
  - name: a Secret is the place for it
    object: { apiVersion: v1, kind: Secret, stringData: { key: "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5" } }
fail:
  - name: a private key
    object:
      apiVersion: v1
      kind: ConfigMap
      data: { tls.key: "-----BEGIN RSA PRIVATE KEY-----\nbm90IGEga2V5" }
    findings:
      - { at: /data/tls.key, message: the entry "tls.key" holds a private key }
  - name: PGP, embedded JSON and binary data
    object:
      apiVersion: v1
      kind: ConfigMap
      data:
        pgp: "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\nbm90IGEga2V5"
        account.json: '{"private_key": "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5"}'
      binaryData: { der: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCmFiY2Q= }
    findings:
      - { at: /data/pgp, message: the entry "pgp" holds a private key }
      - { at: /data/account.json, message: the entry "account.json" holds a private key }
      - { at: /binaryData/der, message: the entry "der" holds a private key }
  - name: a script or a template is no error
    object:
      apiVersion: v1
      kind: ConfigMap
      data:
        scan.sh: grep -e '-----BEGIN PRIVATE KEY-----' keys
        template: "-----BEGIN PRIVATE KEY-----\nYOUR_KEY\n-----END PRIVATE KEY-----"
    findings:
      - { at: /data/scan.sh, message: the entry "scan.sh" holds the first line of a private key, severity: info }
      - { at: /data/template, message: the entry "template" holds the first line of a private key, severity: info }
