pass:
  - name: a client's Secret is projected beside the node's
    pod:
      containers:
        - &db
          name: db
          image: cockroachdb/cockroach:v26.2.1
          args: [start, --certs-dir=/certs]
          volumeMounts: [{ name: certs, mountPath: /certs }]
      volumes:
        [{ name: certs, projected: { sources: [{ secret: { name: db-node } }, { secret: { name: db-client } }] } }]
  - name: the volume's name says so
    pod: { containers: [{ <<: *db, volumeMounts: [{ name: client-certs, mountPath: /client }] }] }
  - name: a file's name says so
    pod: { containers: [*db], volumes: [{ name: certs, secret: { items: [{ key: root, path: client.root.crt }] } }] }
  - name: an insecure server
    pod: { containers: [{ <<: *db, args: [start, --insecure] }] }
  - name: no server
    pod: { containers: [{ <<: *db, args: [sql, --certs-dir=/certs] }] }
fail:
  - name: only the node's certificates
    pod: { containers: [*db], volumes: [&node { name: certs, secret: { secretName: db-node } }] }
    findings: &none
      - at: /containers/0/args/1
        message: container "db" mounts no client certificate, so cockroach init and sql cannot log in there
        severity: info
  - name: the client's volume is not mounted
    pod: { containers: [*db], volumes: [*node, { name: client, secret: { secretName: db-client } }] }
    findings: *none
