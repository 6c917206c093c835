- object: { apiVersion: v1, kind: ResourceQuota, spec: { hard: { pods: 1 } } }
  at: spec
  rejected:
    - { hard: { deployments: 1 } }
    - { hard: { storage: 1Gi } }
    - { hard: { pods: 1.5 } }
    - { hard: { count/jobs.batch: 500m } }
    - { scopes: [Terminating, NotTerminating] }
    - { scopes: [BestEffort], hard: { cpu: 1 } }
    - { scopes: [NotTerminating], hard: { services: 1 } }
    - { scopes: [VolumeAttributesClass] }
    - { scopeSelector: { matchExpressions: [{ scopeName: BestEffort, operator: In, values: [a] }] } }
    - { scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In }] } }
    - { scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: Exists, values: [a] }] } }
    - { scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: Exists }] }, hard: { secrets: 1 } }
    - {
        scopeSelector:
          {
            matchExpressions:
              [{ scopeName: BestEffort, operator: Exists }, { scopeName: NotBestEffort, operator: Exists }],
          },
      }
  accepted:
    - {
        hard:
          {
            requests.nvidia.com/gpu: 0.5,
            hugepages-2Mi: 2Mi,
            a.storageclass.storage.k8s.io/requests.storage: 1Gi,
            cpu: $null,
          },
      }
    - { scopes: [BestEffort], hard: { count/pods: 1 } }

- object: { apiVersion: v1, kind: LimitRange, spec: { limits: [{ type: Container }] } }
  at: spec.limits.0
  rejected:
    - { type: container }
    - { max: { gpu: 1 } }
    - { min: { cpu: 2 }, max: { cpu: 1 } }
    - { min: { cpu: 2 }, default: { cpu: 1 } }
    - { min: { cpu: 2 }, defaultRequest: { cpu: 1 } }
    - { defaultRequest: { cpu: 2 }, default: { cpu: 1 } }
    - { defaultRequest: { cpu: 2 }, max: { cpu: 1 } }
    - { default: { memory: 1Gi }, max: { memory: 1G } }
    - { maxLimitRequestRatio: { cpu: 500m } }
    - { maxLimitRequestRatio: { cpu: 3 }, min: { cpu: 1 }, max: { cpu: 2 } }
    - { default: { example.com/gpu: 2 }, defaultRequest: { example.com/gpu: 1 } }
    - { type: Pod, default: { cpu: 1 } }
    - { type: PersistentVolumeClaim }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi, size: 1 } }
  accepted:
    - {
        min: { cpu: 100m },
        defaultRequest: { cpu: 0.1 },
        default: { cpu: 1 },
        max: { cpu: 1000m },
        maxLimitRequestRatio: { cpu: 10, memory: 2 },
      }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
    - { type: example.com/a }

- object: { apiVersion: v1, kind: LimitRange }
  rejected: [{ spec: { limits: [{ type: Pod }, { type: Pod }] } }]
  accepted: [{ metadata: null }]

- object: { apiVersion: v1, kind: Namespace }
  rejected:
    - { metadata: { labels: { pod-security.kubernetes.io/enforce: strict } } }
    - { metadata: { labels: { pod-security.kubernetes.io/warn: "" } } }
    - { metadata: { labels: { pod-security.kubernetes.io/audit-version: "1.30" } } }
    - { metadata: { labels: { pod-security.kubernetes.io/enforce-version: v1.30.1 } } }
    - { spec: { finalizers: [cleanup] } }
  accepted:
    - {
        metadata:
          {
            labels:
              {
                pod-security.kubernetes.io/enforce: baseline,
                pod-security.kubernetes.io/enforce-version: v1.99,
                pod-security.kubernetes.io/other: a,
              },
          },
      }
    - { spec: { finalizers: [kubernetes] } }

- object: { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1 }
  rejected:
    [
      { value: 1000000001 },
      { metadata: { name: system-mine } },
      { metadata: { name: system-node-critical } },
      { metadata: { finalizers: [a] } },
    ]
  accepted: [{ value: -2147483648 }, { metadata: { name: system-node-critical }, value: 2000001000 }]

- object: { apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: runc }
  rejected:
    - { handler: a.b }
    - { overhead: { podFixed: { cpu: -1 } } }
    - { overhead: { podFixed: { gpu: 1 } } }
    - { scheduling: { nodeSelector: { a: "a b" } } }
    - { scheduling: { tolerations: [{ operator: Equal }] } }
    - { scheduling: { tolerations: [{ key: a }, { key: a }] } }
  warned: [{ scheduling: { nodeSelector: { beta.kubernetes.io/os: linux } } }]
  accepted: [{ metadata: { finalizers: [a] } }]

- object: { apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole }
  rejected:
    - { aggregationRule: {} }
    - { rules: [{ verbs: [get], nonResourceURLs: [/a], resourceNames: [a] }] }
    - { metadata: { finalizers: [a] } }
  accepted: [{ rules: [{ verbs: [get], nonResourceURLs: [/a] }] }]

- object: { apiVersion: policy/v1, kind: PodDisruptionBudget }
  accepted: [{ metadata: { finalizers: [a] } }]

- object: { apiVersion: v1, kind: Secret }
  rejected:
    - { type: kubernetes.io/ssh-auth, stringData: { ssh-privatekey: "" } }
  warned:
    - { type: kubernetes.io/tls, stringData: { tls.crt: "", tls.key: "" } }
    - { type: kubernetes.io/tls, data: { tls.crt: YQ==, tls.key: YQ== } }
    - {
        type: kubernetes.io/tls,
        stringData: { tls.crt: "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n", tls.key: a },
      }

- object: { apiVersion: v1, kind: ServiceAccount }
  warned: [{ metadata: { annotations: { kubernetes.io/enforce-mountable-secrets: "true" } } }]

- object: { apiVersion: v1, kind: Node }
  at: spec
  rejected:
    - { taints: [{ key: "a b", effect: NoSchedule }] }
    - { taints: [{ key: a, value: "a b", effect: NoSchedule }] }
    - { taints: { ×: 2, of: { key: a, value: "a#", effect: NoSchedule } } }
    - { podCIDR: 10.0.0.0 }
    - { podCIDRs: [10.0.0.0/24, 10.0.1.0/24] }
  warned: [{ externalID: a }, { podCIDR: 10.0.0.1/24 }]
  accepted: [{ taints: [{ key: a, effect: NoSchedule }, { key: a, effect: NoExecute }] }]

- object: { apiVersion: coordination.k8s.io/v1, kind: Lease }
  rejected: [{ spec: { leaseDurationSeconds: 0 } }, { spec: { leaseTransitions: -1 } }]
  accepted: [{ metadata: { finalizers: [a] } }]

- object: { apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: { a: b } }
  rejected: [{ data: null }, { revision: -1 }]
  accepted: [{}]

- object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    spec:
      {
        signerName: example.com/a,
        usages: [client auth],
        request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBSUR3RVFkTnFJb0llak5lSHNjVQpGOEdoMzMwMWoybHh5OHgzTGZINXI5Y0lvQUF3QlFZREsyVndBMEVBVjEwS2sreTExTEN1ZFZuWmc5bGJBVXZvCmV4YUh5MHZPTUJ5eWYzazZpdWk3T2hDTTNxVXFuK2VDb1RZbG1Ma3ZYL0VmYVVQTkIwbnZDOWl2cmpwRUF3PT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==,
      }
  rejected:
    - { spec: { request: YQ== } }
    - { spec: { signerName: example } }
    - { spec: { signerName: kubernetes.io/legacy-unknown } }
    - { spec: { usages: null } }
    - { spec: { usages: [any, any] } }
    - { spec: { expirationSeconds: 599 } }
    - { metadata: { finalizers: [a] } }
  accepted: [{ metadata: { name: "A:b" } }]

- object:
    apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: FlowSchema
    spec:
      priorityLevelConfiguration: { name: a }
      rules:
        [
          {
            subjects: [{ kind: Group, group: { name: a } }],
            nonResourceRules: [{ verbs: ["*"], nonResourceURLs: ["*"] }],
          },
        ]
  at: spec.rules.0
  rejected:
    - { nonResourceRules: null }
    - { subjects: [{ kind: User }] }
    - { subjects: [{ kind: User, user: { name: "" } }] }
    - { subjects: [{ kind: User, user: { name: a }, group: { name: a } }] }
    - { subjects: [{ kind: ServiceAccount, serviceAccount: { name: a } }] }
    - { subjects: [{ kind: ServiceAccount, serviceAccount: { name: a, namespace: "*" } }] }
    - { nonResourceRules: [{ verbs: [post], nonResourceURLs: [/a] }] }
    - { nonResourceRules: [{ verbs: ["*", get], nonResourceURLs: [/a] }] }
    - { nonResourceRules: [{ verbs: [get], nonResourceURLs: [a] }] }
    - { nonResourceRules: [{ verbs: [get], nonResourceURLs: ["/a*"] }] }
    - { resourceRules: [{ verbs: [get], apiGroups: [""], resources: [pods] }] }
    - { resourceRules: [{ verbs: [get], apiGroups: [""], resources: [pods], namespaces: [A] }] }
    - { resourceRules: [{ verbs: [get], apiGroups: ["", "*"], resources: [pods], clusterScope: true }] }
  accepted:
    - {
        subjects: [{ kind: ServiceAccount, serviceAccount: { name: "*", namespace: a } }],
        nonResourceRules: [{ verbs: [get], nonResourceURLs: [/, /a/*] }],
      }

- object:
    { apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, spec: { priorityLevelConfiguration: { name: a } } }
  rejected:
    [
      { spec: null },
      { spec: { matchingPrecedence: 1 } },
      { spec: { matchingPrecedence: 10001 } },
      { spec: { priorityLevelConfiguration: { name: A } } },
    ]
  accepted: [{ spec: { matchingPrecedence: 0 } }]

- object:
    {
      apiVersion: flowcontrol.apiserver.k8s.io/v1,
      kind: PriorityLevelConfiguration,
      spec: { type: Limited, limited: { limitResponse: { type: Reject } } },
    }
  at: spec
  rejected:
    - { limited: null }
    - { type: Exempt, limited: null }
    - { exempt: {} }
    - { limited: { limitResponse: null } }
    - { limited: { nominalConcurrencyShares: -1 } }
    - { limited: { lendablePercent: 101 } }
    - { limited: { borrowingLimitPercent: -1 } }
    - { limited: { limitResponse: { type: Drop } } }
    - { limited: { limitResponse: { type: Queue } } }
    - { limited: { limitResponse: { queuing: {} } } }
    - { limited: { limitResponse: { type: Queue, queuing: { queues: 4 } } } }
    - { limited: { limitResponse: { type: Queue, queuing: { queues: 128, handSize: 9 } } } }
    - { limited: { limitResponse: { type: Queue, queuing: { queueLengthLimit: -1 } } } }
  accepted:
    - { limited: { limitResponse: { type: Queue, queuing: { handSize: 10 } } } }

- object:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    spec: &devices { devices: { requests: [{ name: a, exactly: { deviceClassName: a } }] } }
  at: spec.devices
  rejected:
    - { requests: [{ name: a }] }
    - { requests: [{ name: A, exactly: &exactly { deviceClassName: a } }] }
    - { requests: { ×: 2, of: { name: a, exactly: *exactly } } }
    - { requests: { ×: 33, of: { name: "a#", exactly: *exactly } } }
    - { requests: [{ name: a, exactly: *exactly, firstAvailable: [{ name: a, deviceClassName: a }] }] }
    - { requests: [{ name: a, firstAvailable: { ×: 9, of: { name: "a#", deviceClassName: a } } }] }
    - { requests: [{ name: a, exactly: { deviceClassName: A } }] }
    - { requests: [{ name: a, exactly: { deviceClassName: a, allocationMode: Some } }] }
    - { requests: [{ name: a, exactly: { deviceClassName: a, allocationMode: All, count: 1 } }] }
    - { requests: [{ name: a, exactly: { deviceClassName: a, count: -1 } }] }
    - { requests: [{ name: a, exactly: { deviceClassName: a, selectors: [{}] } }] }
    - { constraints: [{}] }
    - { constraints: [{ matchAttribute: model }] }
    - { constraints: [{ matchAttribute: example.com/a-b }] }
    - { constraints: [{ matchAttribute: example.com/a, requests: [b] }] }
    - { constraints: [{ matchAttribute: example.com/a, requests: [a, a] }] }
    - { config: [{}] }
    - { config: [{ opaque: { driver: a_b, parameters: {} } }] }
    - { config: [{ opaque: { driver: a, parameters: [1] } }] }
    - { config: [{ opaque: { driver: a, parameters: { a: a×10240 } } }] }
  accepted:
    - {
        requests: [{ name: a, firstAvailable: [{ name: b, deviceClassName: a, count: 0 }] }],
        constraints: [{ matchAttribute: example.com/a, requests: [a/b] }],
      }

- object: { apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, spec: { spec: *devices } }
  rejected:
    [
      { spec: { metadata: { name: a } } },
      { spec: { spec: { devices: { requests: [{ name: a }] } } } },
      { metadata: { name: A } },
    ]
  accepted: [{ spec: { metadata: { labels: { a: b } } } }]

- object: { apiVersion: resource.k8s.io/v1, kind: DeviceClass, spec: { selectors: [{ cel: {} }] } }
  at: spec.selectors.0.cel
  rejected:
    - { expression: "device.driver ==" }
    - { expression: device.driver }
    - { expression: "device.vendor == 'a'" }
    - { expression: "driver == 'a'" }
  accepted:
    - {
        expression: "device.driver == 'a' && device.attributes['a'].b == 'c' && device.capacity['a'].b.compareTo(quantity('1')) >= 0",
      }
    - { expression: "cel.bind(a, device.attributes['a'], a.b && a.version.isGreaterThan(semver('1.0.0')))" }

- object:
    {
      apiVersion: resource.k8s.io/v1,
      kind: ResourceSlice,
      spec: { driver: a, nodeName: a, pool: { name: a/b, generation: 0, resourceSliceCount: 1 } },
    }
  at: spec
  rejected:
    - { nodeName: null }
    - { allNodes: true }
    - { pool: { name: A } }
    - { pool: { resourceSliceCount: -1 } }
    - { devices: [{ name: a }, { name: a }] }
    - { devices: [{ name: a, attributes: { a-b: { int: 1 } } }] }
    - { devices: [{ name: a, attributes: { a: {} } }] }
    - { devices: [{ name: a, attributes: { a: { version: "1.2" } } }] }
  accepted:
    - { devices: [{ name: a, attributes: { a: { version: 1.2.3-rc.1+a }, example.com/b: { bool: false } } }] }
