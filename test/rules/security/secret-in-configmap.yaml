pass:
  - name: ordinary settings
    object: { apiVersion: v1, kind: ConfigMap, data: { DB_HOST: db, TOKEN_TTL: "900" } }
  - name: switches, paths, placeholders and names of Secrets
    object:
      apiVersion: v1
      kind: ConfigMap
      data: { use-token: "true", db.password: /run/db, API_KEY: "${API_KEY}", existingSecret: db, SECRET: "" }
fail:
  - name: a password
    object: { apiVersion: v1, kind: ConfigMap, data: { db.password: hunter2 } }
    findings:
      - { at: /data/db.password, message: the entry "db.password" holds what looks like a secret }
  - name: a private key
    object: { apiVersion: v1, kind: ConfigMap, data: { id: "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5" } }
    findings:
      - { at: /data/id, message: the entry "id" holds a private key }
