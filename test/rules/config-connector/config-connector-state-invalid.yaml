pass:
  - name: Absent
    object: &context
      apiVersion: core.cnrm.cloud.google.com/v1beta1
      kind: ConfigConnectorContext
      metadata: { name: configconnectorcontext.core.cnrm.cloud.google.com, namespace: shop }
      spec: { googleServiceAccount: &account kcc@shop.iam.gserviceaccount.com, stateIntoSpec: Absent }
  - name: Merge
    object: &connector
      apiVersion: core.cnrm.cloud.google.com/v1beta1
      kind: ConfigConnector
      spec: { stateIntoSpec: Merge }
  - name: unset
    object: { <<: *connector, spec: { mode: namespaced } }
  - name: a variable
    object: { <<: *connector, spec: { stateIntoSpec: "${STATE}" } }
fail:
  - name: spelled as in the annotation
    object: { <<: *context, spec: { googleServiceAccount: *account, stateIntoSpec: absent } }
    findings: [{ at: /spec/stateIntoSpec, message: 'stateIntoSpec is "absent", but must be spelled "Absent"' }]
    fixed: *context
  - name: in capitals
    object: { <<: *connector, spec: { stateIntoSpec: MERGE } }
    findings: [{ at: /spec/stateIntoSpec, message: 'stateIntoSpec is "MERGE", but must be spelled "Merge"' }]
    fixed: *connector
  - name: another word
    object: { <<: *connector, spec: { stateIntoSpec: None } }
    findings: [{ at: /spec/stateIntoSpec, message: 'stateIntoSpec is "None", but must be "Absent" or "Merge"' }]
