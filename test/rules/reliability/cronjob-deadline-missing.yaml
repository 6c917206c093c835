pass:
  - name: a run may start five minutes late
    object: { apiVersion: batch/v1, kind: CronJob, spec: { schedule: 0 3 * * *, startingDeadlineSeconds: 300 } }
  - name: Volcano's CronJob is another kind
    object: { apiVersion: batch.volcano.sh/v1alpha1, kind: CronJob, spec: {} }
fail:
  - name: no deadline
    object: { apiVersion: batch/v1, kind: CronJob, spec: { schedule: 0 3 * * * } }
    findings:
      - { at: /spec/startingDeadlineSeconds, message: the CronJob has no startingDeadlineSeconds }
