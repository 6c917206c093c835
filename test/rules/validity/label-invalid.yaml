pass:
  - name: a key with a domain, and a version
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { app.kubernetes.io/version: 1.0_b } }
  - name: an empty value
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { canary: "" } }
  - name: a value of the wrong type is skipped
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { replicas: -1 } }
fail:
  - name: a plus sign in a value
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { app.kubernetes.io/version: 1.0+b } }
    findings:
      - at: /metadata/labels/app.kubernetes.io~1version
        message: the ConfigMap sets metadata.labels["app.kubernetes.io/version"] to "1.0+b", which is not a label value
  - name: a value of 64 characters
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { commit: 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef } }
    findings:
      - at: /metadata/labels/commit
        message: the ConfigMap sets metadata.labels.commit to "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", which is not a label value
  - name: a value that ends in a hyphen
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { app: web- } }
    findings:
      - at: /metadata/labels/app
        message: the ConfigMap sets metadata.labels.app to "web-", which is not a label value
  - name: keys with a space, and with capitals in the domain
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, labels: { my app: web, Example.com/app: web } }
    findings:
      - at: /metadata/labels/my app
        message: the ConfigMap has the key metadata.labels["my app"], which is not a label key
      - at: /metadata/labels/Example.com~1app
        message: the ConfigMap has the key metadata.labels["Example.com/app"], which is not a label key
  - name: a template
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata: { name: web }
      spec:
        template:
          metadata: { labels: { team: R&D } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/template/metadata/labels/team
        message: the Rollout sets spec.template.metadata.labels.team to "R&D", which is not a label value
  - name: a node selector
    pod:
      nodeSelector: { disk: fast ssd }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /nodeSelector/disk
        message: the pod sets nodeSelector.disk to "fast ssd", which is not a label value
  - name: a Service's selector
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        selector: { app: "web,api" }
        ports: [{ port: 80 }]
    findings:
      - at: /spec/selector/app
        message: the Service sets spec.selector.app to "web,api", which is not a label value
  - name: expressions
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web }
      spec:
        selector:
          matchExpressions:
            - { key: app, operator: In }
            - { key: app, operator: Exists, values: [web] }
            - { key: app, operator: Equals, values: [web] }
    findings:
      - at: /spec/selector/matchExpressions/0/values
        message: the PodDisruptionBudget has no spec.selector.matchExpressions[0].values
      - at: /spec/selector/matchExpressions/1/values
        message: the PodDisruptionBudget sets spec.selector.matchExpressions[1].values, which needs an operator that compares values
      - at: /spec/selector/matchExpressions/2/operator
        message: the PodDisruptionBudget sets spec.selector.matchExpressions[2].operator to "Equals", which is not supported
  - name: KubeRay makes a label of the name of a group
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: web }
      spec:
        workerGroupSpecs: [{ groupName: big gpus }]
    findings:
      - at: /spec/workerGroupSpecs/0/groupName
        message: the RayCluster sets spec.workerGroupSpecs[0].groupName to "big gpus", which is not a label value
