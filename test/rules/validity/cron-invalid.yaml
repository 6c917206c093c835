pass:
  - name: five fields and a zone
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        timeZone: Europe/Paris
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: lists, ranges, steps, names and a question mark
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "*/5 1-5,22/1 ? JAN-jun mon-FRI"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: a descriptor
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "@midnight"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: an interval
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "@every 1h30m"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: a zone without an area
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        timeZone: UTC
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
  - name: an old version takes the zone in the schedule
    settings: { kubernetesVersion: "1.26" }
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "TZ=UTC 0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
fail:
  - name: Sunday is 0, not 7
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * 7"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "0 3 * * 7", which has "7" for the day of week (0 to 6)
  - name: six fields
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "0 0 3 * * *", which does not have five fields
  - name: an unknown descriptor
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "@reboot"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "@reboot", which is no known descriptor
  - name: an interval in days
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "@every 1d"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "@every 1d", which has no duration such as 1h30m
  - name: an interval with two decimal points
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "@every 1.2.3h"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "@every 1.2.3h", which has no duration such as 1h30m
  - name: a reversed range
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 22-2 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "0 22-2 * * *", which has "22-2" for the hour (0 to 23)
  - name: a step of 0
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "*/0 * * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "*/0 * * * *", which has "*/0" for the minute (0 to 59)
  - name: the last day of the month
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 L * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "0 3 L * *", which has "L" for the day of month (1 to 31)
  - name: a zone in the schedule
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "CRON_TZ=UTC 0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/schedule
        message: the CronJob sets spec.schedule to "CRON_TZ=UTC 0 3 * * *", which holds a time zone
  - name: an abbreviation for a zone
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        timeZone: PST
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/timeZone
        message: the CronJob sets spec.timeZone to "PST", which is no time zone
  - name: an unknown area
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: web }
      spec:
        schedule: "0 3 * * *"
        timeZone: Mars/Olympus
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /spec/timeZone
        message: the CronJob sets spec.timeZone to "Mars/Olympus", which is no time zone
