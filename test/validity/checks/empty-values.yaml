- object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: a, image: a }], volumes: [{ name: a }] } }
  at: spec
  rejected:
    - { securityContext: { fsGroupChangePolicy: "" } }
    - { securityContext: { supplementalGroupsPolicy: "" } }
    - {
        topologySpreadConstraints:
          [{ maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, nodeTaintsPolicy: "" }],
      }
    - { volumes: [{ name: a, azureDisk: { diskName: a, diskURI: "https://a", cachingMode: "" } }] }
    - { containers: [{ name: a, image: a, securityContext: { procMount: "" } }] }
    - { containers: [{ name: a, image: a, volumeMounts: [{ name: a, mountPath: /a, mountPropagation: "" }] }] }
  accepted:
    - { priorityClassName: "", dnsPolicy: "", volumes: [{ name: a, hostPath: { path: /a, type: "" } }] }

- object:
    {
      apiVersion: batch/v1,
      kind: Job,
      spec: { template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }] } } },
    }
  at: spec
  rejected: [{ completionMode: "" }, { podReplacementPolicy: "" }, { managedBy: "" }]

- object: { apiVersion: v1, kind: Service, spec: { ports: [{ port: 80 }] } }
  at: spec
  rejected:
    - { internalTrafficPolicy: "" }
    - { ipFamilyPolicy: "" }
    - { trafficDistribution: "" }
    - { loadBalancerClass: "" }
    - { ports: [{ port: 80, appProtocol: "" }] }
  accepted:
    - { type: "", clusterIP: "", sessionAffinity: "", externalTrafficPolicy: "" }

- object: { apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4 }
  rejected: [{ ports: [{ protocol: "" }] }, { endpoints: [{ addresses: [192.0.2.1], nodeName: "" }] }]

- object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy }
  rejected: [{ spec: { egress: [{ ports: [{ protocol: "" }] }] } }, { spec: { egress: [{ ports: [{ port: "" }] }] } }]

- object: { apiVersion: policy/v1, kind: PodDisruptionBudget }
  rejected: [{ spec: { unhealthyPodEvictionPolicy: "" } }]

- object: { apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: a }
  rejected: [{ volumeBindingMode: "" }]
  accepted: [{ reclaimPolicy: "" }]

- object: { apiVersion: storage.k8s.io/v1, kind: CSIDriver }
  rejected: [{ spec: { fsGroupPolicy: "" } }]

- object: { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass }
  rejected: [{ preemptionPolicy: "" }]

- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    webhooks:
      [
        {
          name: a.example.com,
          admissionReviewVersions: [v1],
          sideEffects: None,
          clientConfig: { service: { name: a, namespace: a } },
        },
      ]
  at: webhooks.0
  rejected:
    - { failurePolicy: "" }
    - { matchPolicy: "" }
    - { reinvocationPolicy: "" }
    - { clientConfig: { url: "" } }
    - { rules: [{ operations: [CREATE], apiGroups: [a], apiVersions: [v1], resources: [a], scope: "" }] }
  accepted:
    - { clientConfig: { caBundle: "", service: { path: "" } } }

- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    spec:
      matchConstraints: { resourceRules: [{ operations: [CREATE], apiGroups: [a], apiVersions: [v1], resources: [a] }] }
      validations: [{ expression: "true" }]
  at: spec
  rejected:
    [
      { failurePolicy: "" },
      { matchConstraints: { matchPolicy: "" } },
      { validations: [{ expression: "true", reason: "" }] },
    ]
