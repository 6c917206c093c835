pass:
  - name: whole numbers with units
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
  - name: a variable, zero and nothing
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ for: "${WAIT}" }, { for: "0" }, { for: "" }] }] } }
  - name: a timeout as long as the interval
    object: { <<: *rules, kind: ServiceMonitor, spec: { endpoints: [{ interval: 1m, scrapeTimeout: 60s }] } }
  - name: the interval is Prometheus' own
    object: { <<: *rules, kind: Probe, spec: { scrapeTimeout: 5m } }
fail:
  - name: a fraction
    object: { <<: *rules, spec: { groups: [{ name: web, rules: [{ for: 1.5h }] }] } }
    findings:
      - at: /spec/groups/0/rules/0/for
        message: the PrometheusRule sets spec.groups[0].rules[0].for to "1.5h", which is no duration
  - name: a number, and units out of order
    object: { <<: *rules, spec: { groups: [{ interval: 30, rules: [{ keep_firing_for: 30m1h }] }] } }
    findings:
      - at: /spec/groups/0/interval
        message: the PrometheusRule sets spec.groups[0].interval to 30, which is no duration
      - at: /spec/groups/0/rules/0/keep_firing_for
        message: the PrometheusRule sets spec.groups[0].rules[0].keep_firing_for to "30m1h", which is no duration
  - name: a timeout above the interval
    object: { <<: *rules, kind: PodMonitor, spec: { podMetricsEndpoints: [{ interval: 30s, scrapeTimeout: 1m }] } }
    findings:
      - at: /spec/podMetricsEndpoints/0/scrapeTimeout
        message: the PodMonitor sets spec.podMetricsEndpoints[0].scrapeTimeout to "1m", which is longer than the interval
