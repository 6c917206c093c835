description: Faults in the security settings of containers that run CockroachDB.
rules: [cockroachdb]
