pass:
  - name: a request within the quota
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec:
        containers: [{ name: app, image: app:1, resources: { requests: { cpu: 1 } } }]
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: team, namespace: shop }
        spec: { hard: { requests.cpu: 2, requests.storage: 10Gi } }
  - name: a LimitRange supplies the request
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { containers: [{ name: app, image: app:1 }] }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: team, namespace: shop }
        spec: { hard: { requests.cpu: 2, requests.storage: 10Gi } }
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
fail:
  - name: no request
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec: { containers: [{ name: app, image: app:1 }] }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: team, namespace: shop }
        spec: { hard: { requests.cpu: 2, requests.storage: 10Gi } }
    findings:
      - at: /spec/containers/0/resources/requests/cpu
        message: container "app" has no cpu request, which the ResourceQuota "team" demands
  - name: a claim above the whole quota
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data, namespace: shop }
      spec: { resources: { requests: { storage: 20Gi } } }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: team, namespace: shop }
        spec: { hard: { requests.cpu: 2, requests.storage: 10Gi } }
    findings:
      - at: /spec/resources/requests/storage
        message: the claim takes 20Gi of requests.storage, but the ResourceQuota "team" allows 10Gi
  - name: only some replicas fit
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: db, namespace: shop }
      spec:
        replicas: 5
        selector: { matchLabels: { app: db } }
        template:
          metadata: { labels: { app: db } }
          spec: { containers: [{ name: app, image: app:1 }] }
    others:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: { name: team, namespace: shop }
        spec: { hard: { requests.cpu: 2, requests.storage: 10Gi } }
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
    findings:
      - at: /spec/template/spec/containers
        message: 5 replicas take 2500m of requests.cpu, but the ResourceQuota "team" allows 2
        severity: warning
