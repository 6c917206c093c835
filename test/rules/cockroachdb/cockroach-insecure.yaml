pass:
  - name: the server has certificates
    pod:
      containers:
        - &db { name: db, image: "cockroachdb/cockroach:v26.2.1", args: [start, --certs-dir=/certs, --join=db-0.db] }
  - name: the flag is false
    pod: { containers: [{ <<: *db, args: [start, --insecure=false] }] }
  - name: a client
    pod: { containers: [{ <<: *db, args: [init, --insecure] }] }
  - name: another image
    pod: { containers: [{ name: metrics, image: "cockroachdb/visus:1", args: [start, --insecure] }] }
  - name: a comment
    pod: { containers: [{ <<: *db, args: [shell, -c, "# never --insecure\nexec cockroach start"] }] }
fail:
  - name: the server is insecure
    pod: { containers: [{ <<: *db, args: [start, --insecure, --join=db-0.db] }] }
    findings:
      - at: /containers/0/args/1
        message: &message container "db" starts CockroachDB with --insecure, so anyone can log in as root
  - name: a single node from a mirror, in a script
    pod:
      containers:
        - name: db
          image: mirror.example/cockroach:v26.2.1
          command: [/bin/bash, -ec, "exec /cockroach/cockroach start-single-node \\\n  --insecure=true;"]
    findings: [{ at: /containers/0/command/2, message: *message }]
