pass:
  - name: the retention policy is under spec
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: nats }
      spec:
        chart: &chart { spec: { chart: nats, sourceRef: { kind: HelmRepository, name: nats } } }
        values: &right
          statefulSet:
            merge:
              spec: &policy
                persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete }
  - name: metadata, templates, a container's own fields and the server's configuration
    object:
      <<: *release
      spec:
        chart: *chart
        values:
          service: { merge: { metadata: { labels: { tier: bus } }, $tplYamlSpread: "{}" } }
          container: { merge: { resources: {} } }
          config: { merge: { max_payload: 1024 }, jetstream: { merge: { domain: hub } } }
  - name: another chart
    object:
      { <<: *release, spec: { chart: { spec: { chart: redis } }, values: &wrong { statefulSet: { merge: *policy } } } }
  - name: valuesObject replaces the text
    object: &application
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: nats }
      spec:
        { source: { chart: nats, helm: { valuesObject: *right, values: &text "service: {merge: {type: NodePort}}" } } }
  - name: a source that Argo CD ignores
    object: { <<: *application, spec: { source: { chart: nats, helm: { values: *text } }, sources: [{ path: . }] } }
  - name: a text that is no YAML
    object: { <<: *application, spec: { source: { chart: nats, helm: { values: "service: {merge: [" } } } }
  - name: an alias within its own anchor
    object: { <<: *application, spec: { source: { chart: nats, helm: { values: "service: &s {merge: *s}" } } } }
  - name: a map's own key wins over a merged one
    object:
      <<: *application
      spec:
        source:
          chart: nats
          helm:
            values: |
              base: &base { merge: { type: NodePort } }
              service:
                <<: *base
                merge: {}
fail:
  - name: the retention policy is directly under merge
    object:
      <<: *release
      spec:
        chart: *chart
        values:
          statefulSet:
            merge:
              persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete }
    findings:
      - at: /spec/values/statefulSet/merge/persistentVolumeClaimRetentionPolicy
        message: &message statefulSet.merge.persistentVolumeClaimRetentionPolicy lands at the root of the StatefulSet, which has no such field
    fixed: *release
  - name: in valuesObject
    object: { <<: *application, spec: { source: { chart: nats, helm: { valuesObject: *wrong } } } }
    findings:
      - { at: /spec/source/helm/valuesObject/statefulSet/merge/persistentVolumeClaimRetentionPolicy, message: *message }
    fixed: { <<: *application, spec: { source: { chart: nats, helm: { valuesObject: *right } } } }
  - name: in the text of one of several sources
    object:
      <<: *application
      spec:
        sources:
          - { path: streams }
          - chart: nats
            helm:
              values: |
                # Volumes go with the release.
                ---
                statefulSet:
                  merge:
                    persistentVolumeClaimRetentionPolicy:
                      whenDeleted: Delete
    findings: [{ at: /spec/sources/1/helm/values, message: *message }]
  - name: through anchors, aliases and merge keys
    object:
      <<: *application
      spec:
        source:
          chart: nats
          helm:
            values: |
              note: "not &an *anchor"
              empty: &empty
              retention: &retention
                persistentVolumeClaimRetentionPolicy: &keep { whenDeleted: Retain }
              exposed: &exposed { merge: { type: NodePort } }
              statefulSet:
                merge:
                  <<: [*retention]
                  spec: { persistentVolumeClaimRetentionPolicy: *keep }
              service: *exposed
    findings:
      - { at: /spec/source/helm/values, message: *message }
      - at: /spec/source/helm/values
        message: &type service.merge.type lands at the root of the Service, which has no such field
  - name: in an ApplicationSet
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { source: { chart: nats, helm: { values: *text } } } } }
    findings: [{ at: /spec/template/spec/source/helm/values, message: *type }]
  - name: annotations belong in metadata, and an unknown key has no fix
    object:
      <<: *release
      spec:
        { chart: *chart, values: { podTemplate: { merge: { metadata: {}, annotations: { a: b }, resources: {} } } } }
    findings:
      - at: /spec/values/podTemplate/merge/annotations
        message: podTemplate.merge.annotations lands at the root of the pod template, which has no such field
      - at: /spec/values/podTemplate/merge/resources
        message: podTemplate.merge.resources lands at the root of the pod template, which has no such field
    fixed:
      <<: *release
      spec:
        { chart: *chart, values: { podTemplate: { merge: { metadata: { annotations: { a: b } }, resources: {} } } } }
  - name: a fix overwrites nothing
    object:
      {
        <<: *release,
        spec: { chart: *chart, values: { service: { merge: { type: NodePort, spec: { type: ClusterIP } } } } },
      }
    findings: [{ at: /spec/values/service/merge/type, message: *type }]
  - name: every other part, with a warning for those that are off
    object:
      <<: *release
      spec:
        chart: *chart
        values:
          headlessService: &stray { merge: { x: 1 } }
          podDisruptionBudget: { <<: *stray, enabled: false }
          container: &nested { merge: { spec: { resources: {} } } }
          reloader: *nested
          natsBox: { deployment: *stray, podTemplate: *stray, container: *nested }
          promExporter: { <<: *nested, podMonitor: { <<: *stray, enabled: true } }
          config:
            websocket: { enabled: true, ingress: *stray }
            jetstream: { enabled: true, fileStore: { pvc: *stray } }
            resolver: { pvc: *stray }
    findings:
      - at: /spec/values/headlessService/merge/x
        message: headlessService.merge.x lands at the root of the Service, which has no such field
      - at: /spec/values/podDisruptionBudget/merge/x
        message: podDisruptionBudget.merge.x lands at the root of the PodDisruptionBudget, which has no such field
        severity: warning
      - at: /spec/values/natsBox/deployment/merge/x
        message: natsBox.deployment.merge.x lands at the root of the Deployment, which has no such field
      - at: /spec/values/natsBox/podTemplate/merge/x
        message: natsBox.podTemplate.merge.x lands at the root of the pod template, which has no such field
      - at: /spec/values/promExporter/podMonitor/merge/x
        message: promExporter.podMonitor.merge.x lands at the root of the PodMonitor, which has no such field
        severity: warning
      - at: /spec/values/config/websocket/ingress/merge/x
        message: config.websocket.ingress.merge.x lands at the root of the Ingress, which has no such field
        severity: warning
      - at: /spec/values/config/jetstream/fileStore/pvc/merge/x
        message: config.jetstream.fileStore.pvc.merge.x lands at the root of the volume claim, which has no such field
      - at: /spec/values/config/resolver/pvc/merge/x
        message: config.resolver.pvc.merge.x lands at the root of the volume claim, which has no such field
        severity: warning
      - at: /spec/values/container/merge/spec
        message: container.merge.spec lands in a container, which has no spec
      - at: /spec/values/reloader/merge/spec
        message: reloader.merge.spec lands in a container, which has no spec
      - at: /spec/values/natsBox/container/merge/spec
        message: natsBox.container.merge.spec lands in a container, which has no spec
      - at: /spec/values/promExporter/merge/spec
        message: promExporter.merge.spec lands in a container, which has no spec
        severity: warning
