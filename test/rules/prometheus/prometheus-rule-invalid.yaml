pass:
  - name: an alert
    object: &rules
      apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      spec:
        groups:
          - name: web
            rules:
              - alert: WebErrors
                expr: sum(rate(http_errors_total[5m])) > 1
                for: 1h30m
  - name: a recording with what counts as nothing
    object:
      {
        <<: *rules,
        spec: { groups: [{ name: web, rules: [{ record: "job:up:sum", expr: sum(up), for: 0s, annotations: {} }] }] },
      }
fail:
  - name: a repeated group
    object: { <<: *rules, spec: { groups: [{ name: web }, { name: web }] } }
    findings:
      - at: /spec/groups/1/name
        message: the PrometheusRule sets spec.groups[1].name to "web", which is taken already
  - name: both an alert and a recording
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ alert: Down, record: down, expr: up == 0 }] }] } }
    findings:
      - at: /spec/groups/0/rules/0/record
        message: the PrometheusRule sets spec.groups[0].rules[0].record, which cannot go with alert
  - name: neither, and no expression
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ for: 5m }] }] } }
    findings:
      - at: /spec/groups/0/rules/0
        message: the PrometheusRule sets spec.groups[0].rules[0] without alert or record
      - at: /spec/groups/0/rules/0/expr
        message: the PrometheusRule has no spec.groups[0].rules[0].expr
  - name: a recording with the fields of an alert
    object:
      {
        <<: *rules,
        spec:
          { groups: [{ name: web, rules: [{ record: "up{a}", expr: up, for: 5m, annotations: { summary: down } }] }] },
      }
    findings:
      - at: /spec/groups/0/rules/0/for
        message: the PrometheusRule sets spec.groups[0].rules[0].for to "5m", which only an alert can have
      - at: /spec/groups/0/rules/0/annotations
        message: the PrometheusRule sets spec.groups[0].rules[0].annotations, which only an alert can have
      - at: /spec/groups/0/rules/0/record
        message: the PrometheusRule sets spec.groups[0].rules[0].record to "up{a}", which is no metric's name
