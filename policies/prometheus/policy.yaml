description: Faults in the Prometheus Operator's rules and monitors that their schemas let through.
rules: [prometheus]
apiGroups: [monitoring.coreos.com]
