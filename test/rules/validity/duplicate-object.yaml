pass:
  - name: a chart renders two names
    delivery: { isFromChart: true }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: tunnel }
      data: { mtu: "1380" }
    others:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: routes }
        data: { mtu: "1380" }
  - name: plain files may hold variants
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: tunnel }
      data: { mtu: "1380" }
    others:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: tunnel }
        data: { routes: 10.20.0.0/16 }
fail:
  - name: a chart renders one name twice
    delivery: { isFromChart: true }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: tunnel }
      data: { mtu: "1380" }
    others:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: tunnel }
        data: { routes: 10.20.0.0/16 }
    findings: [{ at: /metadata/name, message: the ConfigMap "tunnel" is rendered twice }]
  - name: two equal objects
    delivery: { rendering: tunnel }
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: tunnel }
      data: { mtu: "1380" }
    others:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: tunnel }
        data: { mtu: "1380" }
    findings:
      - at: /metadata/name
        message: the ConfigMap "tunnel" is rendered twice
        severity: warning
