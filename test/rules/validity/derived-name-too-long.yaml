pass:
  - name: a StatefulSet of 52 characters
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: payments-production-europe-west-postgresql-primary-a }
      spec:
        selector: { matchLabels: { app: db } }
        template:
          metadata: { labels: { app: db } }
          spec: { containers: [{ name: app, image: app:1 }] }
fail:
  - name: a StatefulSet of 55 characters
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: payments-production-europe-west-postgresql-read-replica }
      spec:
        selector: { matchLabels: { app: db } }
        template:
          metadata: { labels: { app: db } }
          spec: { containers: [{ name: app, image: app:1 }] }
    findings:
      - at: /metadata/name
        message: the StatefulSet sets metadata.name to "payments-production-europe-west-postgresql-read-replica", which is too long for the label controller-revision-hash of its pods
  - name: an indexed CronJob
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: payments-production-europe-west-postgresql-reindex-a }
      spec:
        schedule: "@daily"
        jobTemplate:
          spec:
            completionMode: Indexed
            completions: 11
            template:
              spec:
                restartPolicy: Never
                containers: [{ name: app, image: app:1 }]
    findings:
      - at: /metadata/name
        message: the CronJob sets metadata.name to "payments-production-europe-west-postgresql-reindex-a", which is no host name with a time and an index after it
  - name: a full host name
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: payments-production }
      spec:
        containers: [{ name: app, image: app:1 }]
        setHostnameAsFQDN: true
        hostname: postgresql-primary
        subdomain: postgresql
    findings:
      - at: /spec/setHostnameAsFQDN
        message: the pod sets setHostnameAsFQDN to true, which makes a host name of 67 characters or more
        severity: warning
