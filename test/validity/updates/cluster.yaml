- object: { apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: { kind: Role, name: a } }
  rejected: [{ roleRef: { name: b } }, { roleRef: { kind: ClusterRole } }]
  accepted: &subjects [{ roleRef: { apiGroup: rbac.authorization.k8s.io } }, { subjects: [{ kind: User, name: a }] }]
- object:
    { apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: { kind: ClusterRole, name: a } }
  rejected: [{ roleRef: { name: b } }]
  accepted: *subjects

- object: { apiVersion: v1, kind: Secret, data: { a: YQ== } }
  rejected:
    - { type: example.com/a }
    - { from: { type: example.com/a }, to: {} }
    - { from: &fixed { immutable: true }, to: {} }
    - { from: *fixed, to: { immutable: false } }
    - { from: { immutable: true, data: null }, to: { immutable: true, data: {} } }
    - { from: *fixed, to: { immutable: true, data: { a: Yg== } } }
    - { from: *fixed, to: { immutable: true, data: null } }
    - { from: *fixed, to: { immutable: true, stringData: { a: b } } }
    - { from: &plain { immutable: true, data: null, stringData: { a: ä } }, to: { <<: *plain, stringData: { a: ö } } }
    - { from: *plain, to: { <<: *plain, stringData: { a: ä, b: "" } } }
  accepted:
    - { from: { immutable: true, data: null }, to: { immutable: true, data: null, stringData: {} } }
    - { type: Opaque }
    - { immutable: true, data: { a: Yg== } }
    - { from: { immutable: false }, to: { data: { a: Yg== } } }
    - { from: *fixed, to: { immutable: true, data: null, stringData: { a: a } } }
    - { from: *plain, to: { immutable: true, data: { a: w6Q= } } }
    - { from: *plain, to: { <<: *plain, metadata: { labels: { a: b } } } }
    - { from: { <<: *plain, stringData: { a: ä, b: b } }, to: *plain }
- object: { apiVersion: v1, kind: ConfigMap, immutable: true, data: { a: "1" } }
  rejected:
    - { immutable: false }
    - { immutable: null }
    - { data: { a: "1.0" } }
    - { data: { b: "" } }
    - { data: null }
    - { binaryData: {} }
    - { binaryData: { b: YQ== } }
    - { data: null, binaryData: { a: MQ== } }
  warned: [{ from: { binaryData: {} }, to: { binaryData: {} } }]
  accepted:
    - { metadata: { annotations: { a: b } } }
    - { binaryData: $null }
    - { from: { binaryData: {} }, to: {} }
    - { from: { immutable: null }, to: { data: { a: b } } }

- object: { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1 }
  rejected:
    [
      { value: 2 },
      { value: 0 },
      { value: null },
      { preemptionPolicy: Never },
      { from: { preemptionPolicy: Never }, to: {} },
    ]
  accepted: [{ preemptionPolicy: PreemptLowerPriority, description: a, globalDefault: false }]
- object: { apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: a }
  rejected: [{ handler: b }]
  accepted: [{ overhead: { podFixed: { cpu: 1 } }, scheduling: { nodeSelector: { a: b } } }]
- object: { apiVersion: v1, kind: ResourceQuota, spec: { hard: { pods: 1000 } } }
  at: spec
  rejected: [{ scopes: [BestEffort] }, { from: { scopes: [BestEffort, Terminating] }, to: { scopes: [BestEffort] } }]
  accepted:
    - { hard: { pods: 2000 }, scopes: [] }
    - { from: { scopes: [BestEffort, Terminating] }, to: { scopes: [Terminating, BestEffort] } }
    - { scopeSelector: { matchExpressions: [{ scopeName: BestEffort, operator: Exists }] } }
- object: { apiVersion: v1, kind: Node, spec: {} }
  at: spec
  rejected:
    - { from: { providerID: a }, to: { providerID: b } }
    - { from: { providerID: a }, to: { unschedulable: true } }
    - { from: { podCIDR: 10.0.0.0/24 }, to: { podCIDR: 10.0.1.0/24 } }
    - { from: { podCIDRs: [10.0.0.0/24] }, to: { podCIDRs: [10.0.0.0/24, "fd00::/64"] } }
    - { from: { podCIDRs: [10.0.0.0/24, "fd00::/64"] }, to: { unschedulable: true } }
    - { externalID: a }
  accepted: [{ providerID: a, podCIDR: 10.0.0.0/24, unschedulable: true }]
- object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 1, selector: {} } }
  accepted: [{ spec: { minAvailable: null, maxUnavailable: 1, selector: { matchLabels: { a: b } } } }]
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: a } }
  accepted: [{ spec: { scaleTargetRef: { name: b } } }]

- object:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    spec: &devices { devices: { requests: [{ name: a, exactly: { deviceClassName: a } }] } }
  at: spec.devices.requests.0.exactly
  rejected: &requests [{ deviceClassName: b }, { count: 2 }, { allocationMode: All }]
  accepted: &defaults [{ allocationMode: ExactCount, count: 1 }]
- object: &template { apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, spec: { spec: *devices } }
  at: spec.spec.devices.requests.0.exactly
  rejected: *requests
  accepted: *defaults
- object: *template
  rejected: [{ spec: { metadata: { labels: { a: b } } } }]
- object:
    apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    spec: { driver: example.com, nodeName: a, pool: { name: a, generation: 1, resourceSliceCount: 1 } }
  at: spec
  rejected: [{ driver: example.org }, { nodeName: b }, { pool: { name: b } }]
  accepted: [{ pool: { generation: 2 }, devices: [{ name: a }] }]

- object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: { name: widgets.example.com }
    spec:
      group: example.com
      scope: Namespaced
      names: { plural: widgets, kind: Widget }
      versions: [&v1 { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]
  at: spec
  rejected:
    - { scope: Cluster }
    - { names: { kind: Gadget } }
    - { versions: [&v2 { <<: *v1, name: v2 }] }
    - { from: { versions: [*v1, &spare { <<: *v2, storage: false }] }, to: { versions: [*v2] } }
    - from:
        &hook {
          conversion:
            {
              strategy: Webhook,
              webhook: { conversionReviewVersions: [v1], clientConfig: { url: "https://example.com" } },
            },
        }
      to:
        {
          conversion:
            {
              strategy: Webhook,
              webhook: { conversionReviewVersions: [v1], clientConfig: { url: "https://example.com", caBundle: Cg== } },
            },
        }
  accepted:
    - { names: { shortNames: [w], singular: gizmo, listKind: Widgets } }
    - { versions: [{ <<: *v1, storage: false, served: false }, *v2] }
    - { from: { versions: [*v1, *spare] }, to: {} }
    - *hook
    - { from: *hook, to: {} }
