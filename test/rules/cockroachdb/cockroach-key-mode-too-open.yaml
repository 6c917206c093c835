pass:
  - name: only the owner can read the keys
    pod:
      containers:
        - &db
          name: db
          image: cockroachdb/cockroach:v26.2.1
          args: [start, --certs-dir=/certs]
          volumeMounts: [{ name: certs, mountPath: /certs }]
      volumes: [{ name: certs, secret: { secretName: db-node, defaultMode: 256 } }]
  - name: the key has a mode of its own, which lets the group read
    pod:
      containers: [*db]
      volumes:
        - name: certs
          projected:
            sources:
              - secret: { name: db-ca }
              - secret:
                  {
                    name: db-node,
                    items: [{ key: tls.crt, path: node.crt }, { key: tls.key, path: node.key, mode: 288 }],
                  }
  - name: keys that it does not load
    pod:
      containers: [*db]
      volumes: [{ name: certs, secret: { items: [{ key: a, path: ca.key }, { key: b, path: old/node.key }] } }]
  - name: the keys are copied to an emptyDir
    pod:
      containers: [*db]
      volumes: [{ name: certs, emptyDir: {} }, { name: originals, secret: { secretName: db-node } }]
  - name: the check is turned off
    pod:
      containers: [{ <<: *db, env: [{ name: COCKROACH_SKIP_KEY_PERMISSION_CHECK, value: "true" }] }]
      volumes: &open [{ name: certs, secret: { secretName: db-node } }]
  - name: a script turns it off
    pod:
      containers:
        [{ <<: *db, args: [shell, -c, COCKROACH_SKIP_KEY_PERMISSION_CHECK=1 cockroach start --certs-dir=/certs] }]
      volumes: *open
  - name: envFrom may turn it off
    pod: { containers: [{ <<: *db, envFrom: [{ configMapRef: { name: db } }] }], volumes: *open }
  - name: only part of the volume is mounted
    pod:
      { containers: [{ <<: *db, volumeMounts: [{ name: certs, mountPath: /certs, subPath: node }] }], volumes: *open }
  - name: YAML reads 0400 as octal
    filesOnly: true
    text: |
      apiVersion: v1
      kind: Pod
      spec:
        containers:
          - name: db
            image: cockroachdb/cockroach:v26.2.1
            args: [start, --certs-dir=/certs]
            volumeMounts: [{ name: certs, mountPath: /certs }]
        volumes: [{ name: certs, secret: { secretName: db-node, defaultMode: 0400 } }]
fail:
  - name: the Secret has the default mode
    pod: { containers: [*db], volumes: *open }
    findings:
      - &default
        at: /volumes/0/secret/defaultMode
        message: volume "certs" gives its keys the mode 0644, which CockroachDB refuses
  - name: the default is filled in, and the check left on
    pod:
      containers: [{ <<: *db, env: [{ name: COCKROACH_SKIP_KEY_PERMISSION_CHECK, value: "false" }] }]
      volumes: [{ name: certs, secret: { secretName: db-node, defaultMode: 420 } }]
    findings: [*default]
  - name: 400 is decimal
    pod:
      containers: [*db]
      volumes:
        - name: certs
          projected:
            defaultMode: 256
            sources: [{ secret: { name: db-node, items: [{ key: tls.key, path: node.key, mode: 400 }] } }]
    findings:
      - at: /volumes/0/projected/sources/0/secret/items/0/mode
        message: volume "certs" gives "node.key" the mode 0620, which CockroachDB refuses
  - name: an item takes the volume's mode
    pod:
      containers: [*db]
      volumes: [{ name: certs, secret: { defaultMode: 292, items: [{ key: tls.key, path: node.key }] } }]
    findings:
      - {
          at: /volumes/0/secret/defaultMode,
          message: 'volume "certs" gives "node.key" the mode 0444, which CockroachDB refuses',
        }
  - name: a client's Secret may hold no key
    pod: { containers: [{ <<: *db, args: [sql, --certs-dir=/certs] }], volumes: *open }
    findings: [{ <<: *default, severity: warning }]
