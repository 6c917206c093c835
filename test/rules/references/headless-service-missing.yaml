pass:
  - name: a headless Service selects the pods
    object: &db
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: db, namespace: shop }
      spec:
        serviceName: db
        template: &template { metadata: { labels: { app: db } }, spec: { containers: [{ name: db }] } }
    others:
      - &service
        apiVersion: v1
        kind: Service
        metadata: { name: db, namespace: shop }
        spec: { clusterIP: None, selector: { app: db } }
  - name: no serviceName
    object: { <<: *db, spec: { template: *template } }
  - name: one of two Services of that name will do
    filesOnly: true
    object: *db
    others: [{ <<: *service, spec: { selector: { app: db } } }, *service]
  - name: the Service is declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [Service] }] }
    object: *db
fail:
  - name: the Service has a cluster IP
    object: *db
    others:
      [{ apiVersion: v1, kind: Service, metadata: { name: db, namespace: shop }, spec: { selector: { app: db } } }]
    findings: [{ at: /spec/serviceName, message: the StatefulSet's Service "db" is not headless }]
  - name: it is in another namespace
    object: *db
    others: [{ <<: *service, metadata: { name: db, namespace: blog } }]
    findings: [{ at: /spec/serviceName, message: the StatefulSet's Service "db" was not found }]
  - name: it selects other pods
    object: *db
    others: [{ <<: *service, spec: { clusterIP: None, selector: { app: web } } }]
    findings: &unselected [{ at: /spec/serviceName, message: the StatefulSet's Service "db" does not select the pods }]
  - name: it has no selector
    object: *db
    others: [{ <<: *service, spec: { clusterIP: None } }]
    findings: *unselected
