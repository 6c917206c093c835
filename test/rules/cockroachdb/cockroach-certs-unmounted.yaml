pass:
  - name: the folder is mounted
    pod:
      containers:
        - &db
          name: db
          image: cockroachdb/cockroach:v26.2.1
          args: [start, --certs-dir=/cockroach/certs/]
          volumeMounts: [{ name: certs, mountPath: /cockroach/certs }]
  - name: a mount above it
    pod: { containers: [{ <<: *db, volumeMounts: [{ name: all, mountPath: /cockroach/ }] }] }
  - name: a mount below it
    pod:
      {
        containers: [{ <<: *db, volumeMounts: [{ name: certs, mountPath: /cockroach/certs/ca.crt, subPath: ca.crt }] }],
      }
  - name: a relative folder
    pod: { containers: [{ <<: *db, args: [start, --certs-dir, certs] }] }
  - name: a variable
    pod: { containers: [{ <<: *db, args: [start, --certs-dir=/$(DIR)] }] }
  - name: no folder follows the flag
    pod: { containers: [{ <<: *db, args: [start, --certs-dir] }] }
  - name: an insecure server reads none
    pod: { containers: [{ <<: *db, args: [start, --insecure, --certs-dir=/tls] }] }
  - name: the command makes the certificates
    pod: { containers: [{ <<: *db, args: [cert, create-ca, --certs-dir=/tmp/tls] }] }
  - name: a script fills the folder
    pod:
      { containers: [{ <<: *db, args: [shell, -c, "cp -rL /cockroach/certs /tls; cockroach start --certs-dir /tls"] }] }
fail:
  - name: the mount has another path
    pod: { containers: [{ <<: *db, volumeMounts: [{ name: certs, mountPath: /cockroach/certs-node }] }] }
    findings:
      - {
          at: /containers/0/args/1,
          message: 'container "db" reads certificates from "/cockroach/certs", where nothing is mounted',
        }
  - name: a client's script, with quotes
    pod: { containers: [{ <<: *db, args: [shell, -c, 'cockroach init --certs-dir="/tls"'] }] }
    findings:
      &tls [
        {
          at: /containers/0/args/2,
          message: 'container "db" reads certificates from "/tls", where nothing is mounted',
        },
      ]
  - name: the folder is the next word
    pod: { containers: [{ <<: *db, args: [sql, --host=db, --certs-dir, /tls] }] }
    findings: *tls
