pass:
  - name: the Job is deleted after a day
    object: { apiVersion: batch/v1, kind: Job, spec: { ttlSecondsAfterFinished: 86400 } }
  - name: a CronJob owns it
    object: { apiVersion: batch/v1, kind: Job, metadata: { ownerReferences: [{ kind: CronJob, name: nightly }] } }
  - name: Helm deletes its hook
    object:
      { apiVersion: batch/v1, kind: Job, metadata: { annotations: { helm.sh/hook-delete-policy: hook-succeeded } } }
  - name: a CronJob limits its own history
    object: { apiVersion: batch/v1, kind: CronJob, spec: { jobTemplate: { spec: {} } } }
fail:
  - name: the Job stays for ever
    object: { apiVersion: batch/v1, kind: Job, metadata: { name: import }, spec: {} }
    findings:
      - { at: /spec/ttlSecondsAfterFinished, message: the Job has no ttlSecondsAfterFinished }
