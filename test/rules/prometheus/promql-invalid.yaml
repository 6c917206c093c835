pass:
  - name: a rate above a limit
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
  - name: a number
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ record: one, expr: 1 }] }] } }
  - name: a variable
    object:
      {
        <<: *rules,
        spec:
          {
            groups:
              [{ name: web, rules: [{ alert: WebErrors, expr: "rate(http_errors_total[${WINDOW}]) > ${LIMIT}" }] }],
          },
      }
fail:
  - name: a bracket is not closed
    object:
      {
        <<: *rules,
        spec: { groups: [{ name: web, rules: [{ alert: WebErrors, expr: "sum(rate(http_errors_total[5m) > 1" }] }] },
      }
    findings:
      - at: /spec/groups/0/rules/0/expr
        message: 'expr is not valid PromQL: a "[" lacks its "]"'
  - name: a range on a sum
    object:
      {
        <<: *rules,
        spec:
          {
            groups:
              [{ name: web, rules: [{ alert: WebErrors, expr: "rate((refused_total + timeout_total)[10m]) > 1" }] }],
          },
      }
    findings:
      - at: /spec/groups/0/rules/0/expr
        message: "expr is not valid PromQL: a range must directly follow a selector; a subquery is written as [5m:]"
  - name: a rate without a range
    object:
      {
        <<: *rules,
        spec: { groups: [{ name: web, rules: [{ alert: WebErrors, expr: "rate(http_errors_total) > 1" }] }] },
      }
    findings:
      - at: /spec/groups/0/rules/0/expr
        message: 'expr is not valid PromQL: expected type matrix in call to function "rate", got vector'
  - name: VictoriaMetrics may read it
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ alert: WebErrors, expr: "median(up) < 1" }] }] } }
    others: [{ apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAlert, metadata: { name: main } }]
    findings:
      - {
          at: /spec/groups/0/rules/0/expr,
          message: 'expr is not valid PromQL: there is no function "median"',
          severity: info,
        }
