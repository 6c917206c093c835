pass:
  - name: absent
    object: &bucket
      apiVersion: storage.cnrm.cloud.google.com/v1beta1
      kind: StorageBucket
      metadata: { name: receipts, annotations: { cnrm.cloud.google.com/state-into-spec: absent } }
      spec: { location: EU }
  - name: merge
    object: { <<: *bucket, metadata: { annotations: { cnrm.cloud.google.com/state-into-spec: merge } } }
  - name: unset
    object: { <<: *bucket, metadata: { name: receipts } }
  - name: an object that Config Connector does not manage
    object:
      { apiVersion: v1, kind: ConfigMap, metadata: { annotations: { cnrm.cloud.google.com/state-into-spec: Absent } } }
fail:
  - name: spelled as in the field
    object:
      { <<: *bucket, metadata: { name: receipts, annotations: { cnrm.cloud.google.com/state-into-spec: Absent } } }
    findings:
      - at: &at /metadata/annotations/cnrm.cloud.google.com~1state-into-spec
        message: the annotation state-into-spec is "Absent", but must be spelled "absent"
    fixed: *bucket
  - name: empty
    object: { <<: *bucket, metadata: { annotations: { cnrm.cloud.google.com/state-into-spec: "" } } }
    findings: [{ at: *at, message: 'the annotation state-into-spec is "", but must be "absent" or "merge"' }]
