pass:
  - name: no external IPs
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { type: LoadBalancer }
  - name: an empty list
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { externalIPs: [] }
  - name: allowed addresses and ranges, however spelt
    parameters: { allowed: [192.0.2.7, 198.51.100.0/25, "2001:db8:a::/48", "2001:db8::1"] }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { externalIPs: [192.0.2.7, 198.51.100.127, "2001:DB8:A:1::9", "2001:0db8:0:0:0:0:0:1"] }
fail:
  - name: an external IP
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { externalIPs: [192.0.2.7] }
    findings:
      - at: /spec/externalIPs/0
        message: the Service claims the external IP "192.0.2.7"
  - name: just outside what is allowed
    parameters: { allowed: [192.0.2.7, 198.51.100.0/25, "2001:db8:a::/48", "2001:db8::1"] }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec:
        externalIPs:
          ["192.0.2.70", "198.51.100.128", "2001:db8:b::1", "2001:db8::1:0", "c000:207::", "198.51.100.1.example"]
    findings:
      - at: /spec/externalIPs/0
        message: the Service claims the external IP "192.0.2.70"
      - at: /spec/externalIPs/1
        message: the Service claims the external IP "198.51.100.128"
      - at: /spec/externalIPs/2
        message: the Service claims the external IP "2001:db8:b::1"
      - at: /spec/externalIPs/3
        message: the Service claims the external IP "2001:db8::1:0"
      - at: /spec/externalIPs/4
        message: the Service claims the external IP "c000:207::"
      - at: /spec/externalIPs/5
        message: the Service claims the external IP "198.51.100.1.example"
  - name: a malformed range allows nothing
    parameters: { allowed: [192.0.2.7/, 192.0.2/8, "::/0", ""] }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: example }
      spec: { externalIPs: [192.0.2.7] }
    findings:
      - at: /spec/externalIPs/0
        message: the Service claims the external IP "192.0.2.7"
