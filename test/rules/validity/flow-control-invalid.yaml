pass:
  - name: a level that rejects
    object:
      apiVersion: flowcontrol.apiserver.k8s.io/v1
      kind: PriorityLevelConfiguration
      metadata: { name: batch }
      spec: { type: Limited, limited: { limitResponse: { type: Reject } } }
fail:
  - name: fewer queues than the default hand
    object:
      apiVersion: flowcontrol.apiserver.k8s.io/v1
      kind: PriorityLevelConfiguration
      metadata: { name: batch }
      spec:
        type: Limited
        limited: { limitResponse: { type: Queue, queuing: { queues: 4 } } }
    findings:
      - at: /spec/limited/limitResponse/queuing
        message: the PriorityLevelConfiguration sets spec.limited.limitResponse.queuing, which cannot deal a hand of 8 from 4 queues
