pass:
  - name: the template has the selector's labels
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        selector: { matchLabels: { app: web } }
        template: &web
          metadata: { labels: { app: web, tier: front } }
          spec: { containers: [{ name: app, image: "web:1.0" }] }
  - name: expressions that hold
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      spec:
        selector:
          matchExpressions: [{ key: app, operator: In, values: [web] }, { key: canary, operator: DoesNotExist }]
        template: *web
  - name: a beta version defaults its selector
    object: { apiVersion: apps/v1beta1, kind: Deployment, spec: { template: *web } }
  - name: a patch of the image
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec: { template: { spec: { containers: [{ name: app, image: "web:1.1" }] } } }
  - name: a patch of the selector
    object: { apiVersion: apps/v1, kind: Deployment, spec: { selector: { matchLabels: { app: web } } } }
  - name: a selector of the wrong type is skipped
    object: { apiVersion: apps/v1, kind: Deployment, spec: { selector: web, template: *web } }
  - name: a kind of the same name in another group
    object: { apiVersion: example.com/v1, kind: Deployment, spec: { selector: {}, template: *web } }
  - name: a ReplicationController defaults its selector
    object: { apiVersion: v1, kind: ReplicationController, spec: { template: *web } }
  - name: an invalid label is the one fault
    object:
      { apiVersion: apps/v1, kind: Deployment, spec: { selector: { matchLabels: { app: web! } }, template: *web } }
  - name: a DeploymentConfig defaults its selector
    object: { apiVersion: apps.openshift.io/v1, kind: DeploymentConfig, spec: { template: { spec: {} } } }
fail:
  - name: the label has another value
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        selector: { matchLabels: { app: shop } }
        template: { metadata: { labels: { app: web } } }
    findings:
      - at: /spec/selector/matchLabels/app
        message: the selector needs "app" to be "shop", but the template has "web"
  - name: the template has no labels
    object: { apiVersion: apps/v1, kind: DaemonSet, spec: { selector: { matchLabels: { app: web } }, template: {} } }
    findings:
      - at: /spec/selector/matchLabels/app
        message: the selector needs "app" to be "web", but the template lacks that label
  - name: an expression that fails
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      spec: { selector: { matchExpressions: [{ key: tier, operator: NotIn, values: [front] }] }, template: *web }
    findings:
      - at: /spec/selector/matchExpressions/0
        message: the selector tests "tier" with NotIn, but the template has "front"
  - name: an empty selector
    object: { apiVersion: apps/v1, kind: ReplicaSet, spec: { selector: {}, template: *web } }
    findings:
      - { at: /spec/selector, message: the selector has neither matchLabels nor matchExpressions }
  - name: no selector
    object: { apiVersion: apps/v1, kind: Deployment, spec: { template: *web } }
    findings:
      - { at: /spec/selector, message: the Deployment has no selector }
  - name: a ReplicationController's plain selector
    object: { apiVersion: v1, kind: ReplicationController, spec: { selector: { app: shop }, template: *web } }
    findings:
      - { at: /spec/selector/app, message: 'the selector needs "app" to be "shop", but the template has "web"' }
  - name: a ReplicationController with nothing to select by
    object: { apiVersion: v1, kind: ReplicationController, spec: { template: {} } }
    findings:
      - { at: /spec/selector, message: the ReplicationController has no selector }
  - name: a DeploymentConfig's selector is a plain map
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      spec: { selector: { app: api }, template: *web }
    findings:
      - { at: /spec/selector/app, message: 'the selector needs "app" to be "api", but the template has "web"' }
