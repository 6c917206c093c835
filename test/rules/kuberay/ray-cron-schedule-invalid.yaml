pass:
  - name: five fields and a zone
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "0 3 * * *"
        timeZone: Europe/Paris
  - name: any white space
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: " */15  3\t* * MON-FRI "
  - name: a descriptor
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "@daily"
  - name: an interval
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "@every 90m"
fail:
  - name: a field for seconds
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "0 0 3 * * *"
    findings:
      - at: /spec/schedule
        message: the schedule "0 0 3 * * *" has 6 fields, not 5
  - name: an empty schedule
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: ""
    findings:
      - at: /spec/schedule
        message: the schedule "" has 0 fields, not 5
  - name: an unknown descriptor
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "@reboot"
    findings:
      - at: /spec/schedule
        message: the schedule "@reboot" is no known descriptor
  - name: a zone in the schedule
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "CRON_TZ=Europe/Paris 0 3 * * *"
    findings:
      - at: /spec/schedule
        message: the schedule "CRON_TZ=Europe/Paris 0 3 * * *" holds a time zone
    fixed:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "0 3 * * *"
        timeZone: Europe/Paris
  - name: a zone in both places has no fix
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "TZ=UTC 0 3 * * *"
        timeZone: Asia/Tokyo
    findings:
      - at: /spec/schedule
        message: the schedule "TZ=UTC 0 3 * * *" holds a time zone
  - name: an empty zone
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "@daily"
        timeZone: ""
    findings:
      - at: /spec/timeZone
        message: timeZone is empty
    fixed:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        schedule: "@daily"
  - name: a nightly job that lost a field
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: retrain, namespace: ml }
      spec:
        schedule: "30 2 * *"
        jobTemplate:
          entrypoint: python train.py --epochs 10
          shutdownAfterJobFinishes: true
          rayClusterSpec:
            rayVersion: 2.52.0
            headGroupSpec:
              rayStartParams: { dashboard-host: 0.0.0.0 }
              template:
                spec:
                  containers:
                    - name: head
                      image: rayproject/ray:2.52.0-py311
                      resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/schedule
        message: the schedule "30 2 * *" has 4 fields, not 5
