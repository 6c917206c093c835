pass:
  - name: a toleration of one value
    pod:
      tolerations: [{ key: gpu, operator: Equal, value: a100 }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a toleration of everything
    pod:
      tolerations: [{ operator: Exists }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a toleration for a while
    pod:
      tolerations: [{ key: gpu, effect: NoExecute, tolerationSeconds: 60 }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a comparison of numbers
    pod:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{ matchExpressions: [{ key: cores, operator: Gt, values: ["8"] }] }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a whole preference
    pod:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm: { topologyKey: zone } }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: a whole constraint
    pod:
      topologySpreadConstraints:
        - { topologyKey: zone, maxSkew: 1, minDomains: 2, whenUnsatisfiable: DoNotSchedule }
      containers: [{ name: app, image: "app:1.0" }]
fail:
  - name: Exists with a value
    pod:
      tolerations: [{ key: gpu, operator: Exists, value: a100 }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /tolerations/0/value
        message: the pod sets tolerations[0].value to "a100", which needs the operator Equal
  - name: Equal without a key
    pod:
      tolerations: [{ effect: NoSchedule }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /tolerations/0/key
        message: the pod has no tolerations[0].key
  - name: seconds without NoExecute
    pod:
      tolerations: [{ key: gpu, effect: NoSchedule, tolerationSeconds: 60 }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /tolerations/0/tolerationSeconds
        message: the pod sets tolerations[0].tolerationSeconds to 60, which needs the effect NoExecute
  - name: In without values
    pod:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In }] }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/0/matchExpressions/0/values
        message: the pod has no affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values
  - name: a value that no label can have
    pod:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [eu west] }] }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/0/matchExpressions/0/values/0
        message: the pod sets affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0] to "eu west", which is not a label value
  - name: a weight above 100
    pod:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 101, podAffinityTerm: { topologyKey: zone } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /affinity/podAntiAffinity/preferredDuringSchedulingIgnoredDuringExecution/0/weight
        message: the pod sets affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight to 101, which is above 100
  - name: an empty topologyKey
    pod:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: { topologyKey: "" } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /affinity/podAntiAffinity/preferredDuringSchedulingIgnoredDuringExecution/0/podAffinityTerm/topologyKey
        message: the pod has no affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.topologyKey
  - name: no skew and no domains
    pod:
      topologySpreadConstraints:
        - { topologyKey: zone, maxSkew: 0, minDomains: 0, whenUnsatisfiable: DoNotSchedule }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /topologySpreadConstraints/0/maxSkew
        message: the pod sets topologySpreadConstraints[0].maxSkew to 0, which is below 1
      - at: /topologySpreadConstraints/0/minDomains
        message: the pod sets topologySpreadConstraints[0].minDomains to 0, which is below 1
  - name: domains in a soft constraint
    pod:
      topologySpreadConstraints:
        - { topologyKey: zone, maxSkew: 1, minDomains: 2, whenUnsatisfiable: ScheduleAnyway }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /topologySpreadConstraints/0/minDomains
        message: "the pod sets topologySpreadConstraints[0].minDomains to 2, which needs whenUnsatisfiable: DoNotSchedule"
  - name: one constraint twice
    pod:
      topologySpreadConstraints:
        - { topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule }
        - { topologyKey: zone, maxSkew: 2, whenUnsatisfiable: DoNotSchedule }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /topologySpreadConstraints/1/topologyKey
        message: the pod sets topologySpreadConstraints[1].topologyKey to "zone", which is taken already
