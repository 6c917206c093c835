pass:
  - name: a spread constraint selects the pods
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        replicas: 3
        template:
          metadata: &web { labels: { app: web } }
          spec:
            topologySpreadConstraints:
              - maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: DoNotSchedule
                labelSelector: &own { matchLabels: { app: web } }
  - name: a preferred anti-affinity
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      spec:
        replicas: 3
        template:
          metadata: *web
          spec:
            affinity:
              podAntiAffinity:
                preferredDuringSchedulingIgnoredDuringExecution: [{ podAffinityTerm: { labelSelector: *own } }]
  - name: a required anti-affinity in the pods' namespace
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { namespace: shop }
      spec: &apartInShop
        replicas: 3
        template:
          metadata: *web
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: *own, namespaces: [shop] }]
  - name: a host port keeps them apart
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec: { replicas: 3, template: { spec: { containers: [{ ports: [{ containerPort: 80, hostPort: 80 }] }] } } }
  - name: unset is one replica
    pod: { containers: [{ name: app }] }
  - name: an autoscaler may go down to one
    object:
      &three {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 3, template: { spec: {} } },
      }
    others:
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec: { scaleTargetRef: &target { apiVersion: apps/v1, kind: Deployment, name: web } }
fail:
  - name: three replicas that may share a node
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec: { replicas: 3, template: { spec: { containers: [{ name: app }] } } }
    findings: &together
      - { at: /spec/replicas, message: nothing keeps the 3 replicas on different nodes }
  - name: the constraint selects other pods
    object:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        replicas: 3
        template:
          metadata: { labels: { app: api } }
          spec: { topologySpreadConstraints: [{ labelSelector: *own }] }
    findings: *together
  - name: the anti-affinity is for another namespace
    object: { apiVersion: apps/v1, kind: Deployment, metadata: { namespace: staging }, spec: *apartInShop }
    findings: *together
  - name: an autoscaler keeps three
    object: &unset { <<: *three, spec: { template: { spec: {} } } }
    others: [{ <<: *autoscaler, spec: { minReplicas: 3, scaleTargetRef: *target } }]
    findings: *together
  - name: so does KEDA
    filesOnly: true
    object: *unset
    others:
      [{ apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: { minReplicaCount: 3, scaleTargetRef: *target } }]
    findings: *together
  - name: it stands when the autoscalers are unknown
    settings: { elsewhere: [{ kinds: [HorizontalPodAutoscaler] }] }
    object: *three
    findings: *together
