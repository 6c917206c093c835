pass:
  - name: amounts in order
    object:
      apiVersion: v1
      kind: LimitRange
      metadata: { name: sizes }
      spec: { limits: [{ type: Container, default: { cpu: 500m }, max: { cpu: 2 } }] }
fail:
  - name: a default above the maximum
    object:
      apiVersion: v1
      kind: LimitRange
      metadata: { name: sizes }
      spec: { limits: [{ type: Container, default: { cpu: 4 }, max: { cpu: 2 } }] }
    findings:
      - at: /spec/limits/0/default/cpu
        message: the LimitRange sets spec.limits[0].default.cpu to 4, which is above the max of 2
  - name: a scope that does not count the resource
    object:
      apiVersion: v1
      kind: ResourceQuota
      metadata: { name: team }
      spec: { scopes: [BestEffort], hard: { cpu: 2 } }
    findings:
      - at: /spec/hard/cpu
        message: the ResourceQuota has the key spec.hard.cpu, which the scope BestEffort does not count
