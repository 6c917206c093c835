- object: &deployment
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector: { matchLabels: { app: a } }
      template:
        metadata: { labels: { app: a } }
        spec: &spec { containers: [{ name: app, image: "app:1" }] }
  at: spec.template.spec
  rejected:
    - { runtimeClassName: "" }
    - { preemptionPolicy: "" }
    - { hostAliases: [{ ip: 192.0.2.1, hostnames: [Db_1] }] }
    - { readinessGates: [{ conditionType: "not ready" }] }
    - { schedulingGates: [{ name: "a b" }] }
    - { schedulingGates: [{ name: a }, { name: a }] }
    - { dnsConfig: { nameservers: { ×: 4, of: "192.0.2.#" } } }
    - { dnsConfig: { searches: { ×: 33, of: "a#.example" } } }
    - { dnsConfig: { searches: { ×: 20, of: "a×60.b×60.c#" } } }
    - { dnsConfig: { searches: [Example.com] } }
    - { dnsConfig: { searches: [a_.example] } }
    - { dnsConfig: { searches: [""] } }
    - { dnsConfig: { options: [{ value: "1" }] } }
    - { ephemeralContainers: [{ name: debug, image: "a:1" }] }
    - { overhead: { cpu: -1 } }
    - { overhead: { gpu: 1 } }
    - { resourceClaims: [{ name: gpu }] }
    - { resourceClaims: [{ name: GPU, resourceClaimName: a }] }
    - { resourceClaims: [{ name: gpu, resourceClaimName: A }] }
    - { resourceClaims: [{ name: gpu, resourceClaimName: a, resourceClaimTemplateName: b }] }
    - { resourceClaims: [{ name: gpu, resourceClaimName: a }, { name: gpu, resourceClaimName: b }] }
    - { resources: { claims: [{ name: gpu }] }, resourceClaims: [{ name: gpu, resourceClaimName: a }] }
    - { resources: { limits: { ephemeral-storage: 1Gi } } }
    - { resources: { limits: { hugepages-2Mi: 2Mi } } }
    - { resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }
    - { resources: { limits: { cpu: 1 } }, containers: [{ name: a, image: a, resources: { limits: { cpu: 2 } } }] }
    - {
        resources: { requests: { cpu: 1 } },
        containers: { ×: 2, of: { name: "a#", image: a, resources: { requests: { cpu: 600m } } } },
      }
    - {
        resources: { requests: { cpu: 1 } },
        initContainers: [{ name: a, image: a, resources: { requests: { cpu: 2 } } }],
      }
    - { securityContext: { sysctls: [{ name: Net.Core, value: "1" }] } }
    - { securityContext: { sysctls: [{ name: net..core, value: "1" }] } }
    - { securityContext: { sysctls: { ×: 2, of: { name: kernel.sem, value: "1" } } } }
    - { hostNetwork: true, securityContext: { sysctls: [{ name: net/core/somaxconn, value: "1" }] } }
    - { hostIPC: true, securityContext: { sysctls: [{ name: kernel.shmmax, value: "1" }] } }
    - { hostIPC: true, securityContext: { sysctls: [{ name: fs.mqueue.msg_max, value: "1" }] } }
    - { securityContext: { seccompProfile: { type: Localhost, localhostProfile: /a.json } } }
    - { securityContext: { seccompProfile: { type: Localhost, localhostProfile: ../a.json } } }
    - { securityContext: { appArmorProfile: { type: Localhost, localhostProfile: " a" } } }
    - { securityContext: { appArmorProfile: { type: Localhost, localhostProfile: "" } } }
    - { securityContext: { seLinuxChangePolicy: MountOption } }
    - { securityContext: { fsGroup: 2147483648 } }
    - { os: { name: windows }, hostPID: true }
    - { os: { name: windows }, hostUsers: true }
    - { os: { name: windows }, shareProcessNamespace: false }
    - { os: { name: windows }, securityContext: { supplementalGroupsPolicy: Strict } }
    - { os: { name: windows }, securityContext: { seLinuxChangePolicy: Recursive } }
    - { os: { name: windows }, resources: { limits: { cpu: 1 } } }
    - { securityContext: { windowsOptions: { hostProcess: true } } }
    - { securityContext: { windowsOptions: { gmsaCredentialSpecName: A_b } } }
    - { securityContext: { windowsOptions: { gmsaCredentialSpec: "" } } }
    - { securityContext: { windowsOptions: { gmsaCredentialSpec: a×65537 } } }
    - { securityContext: { windowsOptions: { runAsUserName: "" } } }
    - { securityContext: { windowsOptions: { runAsUserName: 'a\b\c' } } }
    - { securityContext: { windowsOptions: { runAsUserName: a@example.com } } }
    - { securityContext: { windowsOptions: { runAsUserName: '.a\b' } } }
    - { securityContext: { windowsOptions: { runAsUserName: ". ." } } }
    - { securityContext: { windowsOptions: { runAsUserName: a×105 } } }
    - hostNetwork: true
      containers:
        [{ name: a, image: a, securityContext: { windowsOptions: { hostProcess: true } } }, { name: b, image: b }]
    - hostNetwork: true
      securityContext: { windowsOptions: { hostProcess: true } }
      containers: [{ name: a, image: a, securityContext: { windowsOptions: { hostProcess: false } } }]
  warned:
    - { nodeSelector: { beta.kubernetes.io/os: linux } }
    - { nodeSelector: { node-role.kubernetes.io/master: "" } }
    - { terminationGracePeriodSeconds: -1 }
    - { imagePullSecrets: [{ name: a }, { name: a }] }
    - { imagePullSecrets: [{ name: "" }] }
    - { imagePullSecrets: [{}] }
    - { hostAliases: [{ ip: 192.0.2.1, hostnames: [a] }, { ip: 192.0.2.1, hostnames: [b] }] }
    - { hostAliases: [{ ip: 192.0.2.01, hostnames: [a] }] }
    - { dnsConfig: { nameservers: ["2001:DB8::1"] } }
    - { dnsConfig: { nameservers: ["2001:db8:0:0:0:0:0:1"] } }
    - { dnsConfig: { nameservers: ["::ffff:192.0.2.1"] } }
    - { overhead: { memory: 0.1Mi } }
    - { containers: { ×: 2, of: { name: "a#", image: a, ports: [{ containerPort: 80 }] } } }
    - { containers: { ×: 2, of: { name: "a#", image: a, ports: [{ name: web, containerPort: "#" }] } } }
  accepted:
    - {}
    - { dnsConfig: { searches: [_tcp.a_b.example., "."], nameservers: ["2001:db8::1", "::1", "2001:db8:0:1:1:1:1:1"] } }
    - { dnsConfig: { nameservers: ["2001:db8::", "1::1:0:0:1:1"] } }
    - {
        hostNetwork: true,
        securityContext: { windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' } },
      }
    - { hostNetwork: true, securityContext: { sysctls: [{ name: kernel.shm_rmid_forced, value: "1" }] } }
    - { securityContext: { sysctls: [{ name: net/ipv4/conf/eno2.100/rp_filter, value: "1" }] } }
    - { nodeName: a, schedulingGates: [{ name: example.com/a }] }
    - {
        resources: { requests: { cpu: 1 } },
        containers: { ×: 2, of: { name: "a#", image: a, resources: { requests: { cpu: 500m } } } },
      }
    - {
        resources: { limits: { cpu: 1 } },
        containers: { ×: 2, of: { name: "a#", image: a, resources: { limits: { cpu: 1 } } } },
      }
    - {
        terminationGracePeriodSeconds: 60,
        containers: [{ name: a, image: a, lifecycle: { preStop: { sleep: { seconds: 60 } } } }],
      }
    - { initContainers: [{ name: a, image: a, restartPolicy: Never }] }
    - { initContainers: [{ name: a, image: a, restartPolicy: always }] }
    - { volumes: [{ name: a, image: { reference: "a:1" } }] }
    - { hostnameOverride: Not_Read }
    - { os: { name: windows }, hostPID: false }

- object: *deployment
  at: spec.template.spec.containers.0
  rejected:
    - { lifecycle: { preStop: { sleep: { seconds: 31 } } } }
    - { lifecycle: { postStart: { sleep: { seconds: -1 } } } }
    - { resizePolicy: { ×: 2, of: { resourceName: cpu, restartPolicy: NotRequired } } }
    - { resources: { claims: [{ name: gpu }] } }
    - { resources: { limits: { hugepages-2Mi: 2Mi } } }
    - { resources: { limits: { hugepages-2Mi: 3Mi, cpu: 1 } } }
    - { resources: { limits: { hugepages-big: 2Mi, cpu: 1 } } }
    - { resources: { limits: { cpu: $null }, requests: { cpu: 100m } } }
    - { resources: { limits: { example.com/gpu: 1 }, requests: { example.com/gpu: $null } } }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1Mi } } }] }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 2Mi } } }] }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1024 } } }] }
    - { env: [{ name: A, valueFrom: { fileKeyRef: { volumeName: a, path: a, key: A } } }] }
    - { livenessProbe: { httpGet: { port: "" } } }
  warned:
    - { resources: { limits: { memory: 1.1Gi } } }
    - { resources: { requests: { ephemeral-storage: 100m } } }
    - { env: [{ name: A, value: a }, { name: A, value: b }] }
    - { env: [{ name: A, value: a }, { name: A, value: $(A) }] }
    - { ports: [{ containerPort: 80, hostIP: 192.0.2.1 }] }
    - { ports: [{ containerPort: 80 }, { containerPort: 80, protocol: TCP }] }
    - { ports: [{ containerPort: 80 }, { containerPort: 80, hostPort: 80 }] }
    - { ports: [{ containerPort: 80, hostPort: 80 }, { containerPort: 80, hostPort: 80, hostIP: 192.0.2.1 }] }
  accepted:
    - { lifecycle: { preStop: { sleep: { seconds: 0 } }, postStart: { sleep: { seconds: 30 } } } }
    - { resources: { requests: { cpu: 1900u }, limits: { cpu: 1100u } } }
    - { lifecycle: { stopSignal: SIGUSR1 }, restartPolicy: Always }
    - { resources: { limits: { hugepages-2Mi: 1Gi, memory: 1.5Gi } } }
    - { resources: { limits: { cpu: $null }, requests: { memory: $null } } }
    - { ports: [{ containerPort: 53 }, { containerPort: 53, protocol: UDP }] }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1000m } } }] }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1024Ki } } }] }
    - { env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: "0" } } }] }

- object: &claiming
    apiVersion: v1
    kind: Pod
    spec: { <<: *spec, restartPolicy: Never, resourceClaims: [{ name: gpu, resourceClaimName: gpu }] }
  at: spec.containers.0
  rejected:
    - { image: " app:1" }
    - { resizePolicy: [{ resourceName: cpu, restartPolicy: RestartContainer }] }
    - { resources: { claims: [{ name: gpu }, { name: gpu }] } }
    - { resources: { claims: [{ name: gpu, request: a }, { name: gpu }] } }
    - { resources: { claims: [{ name: gpu, request: A }] } }
  accepted:
    - { resources: { claims: [{ name: gpu, request: a }, { name: gpu, request: b }] } }

- object: &pod { apiVersion: v1, kind: Pod, metadata: { name: example, labels: { app: a } }, spec: *spec }
  rejected:
    - { spec: { nodeName: a, schedulingGates: [{ name: a }] } }
    - { spec: { overhead: { cpu: 1 } } }
    - { spec: { ephemeralContainers: [{ name: debug, image: a }] } }
    - {
        spec:
          {
            resources: { limits: { cpu: 1 } },
            containers: { ×: 2, of: { name: "a#", image: a, resources: { limits: { cpu: 1 } } } },
          },
      }
    - {
        spec:
          {
            volumes:
              [
                {
                  name: a,
                  ephemeral:
                    &ephemeral {
                      volumeClaimTemplate:
                        { spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } },
                    },
                },
                { name: b, persistentVolumeClaim: { claimName: example-a } },
              ],
          },
      }
    - { metadata: { name: a×250 }, spec: { volumes: [{ name: data, ephemeral: *ephemeral }] } }
    - {
        spec:
          {
            topologySpreadConstraints:
              [
                &keyed {
                  maxSkew: 1,
                  topologyKey: zone,
                  whenUnsatisfiable: DoNotSchedule,
                  labelSelector: { matchLabels: { app: a } },
                  matchLabelKeys: [app],
                },
              ],
          },
      }
    - {
        spec:
          {
            affinity:
              {
                podAffinity:
                  {
                    requiredDuringSchedulingIgnoredDuringExecution:
                      [{ topologyKey: zone, labelSelector: { matchLabels: { app: a } }, matchLabelKeys: [app] }],
                  },
              },
          },
      }
  warned:
    - { metadata: { name: a.b } }
    - {
        metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: unconfined } },
        spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } },
      }

- object: *deployment
  at: spec.template
  rejected:
    - { metadata: { annotations: { kubernetes.io/config.mirror: a } } }
    - { metadata: { annotations: { controller.kubernetes.io/pod-deletion-cost: high } } }
    - { metadata: { annotations: { controller.kubernetes.io/pod-deletion-cost: "+1" } } }
    - { metadata: { annotations: { controller.kubernetes.io/pod-deletion-cost: "01" } } }
    - { metadata: { annotations: { controller.kubernetes.io/pod-deletion-cost: "2147483648" } } }
    - { metadata: { annotations: { scheduler.alpha.kubernetes.io/tolerations: "{" } } }
    - { metadata: { annotations: { seccomp.security.alpha.kubernetes.io/pod: default } } }
    - { metadata: { annotations: { container.seccomp.security.alpha.kubernetes.io/app: localhost/../a } } }
    - { metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: default } } }
    - { metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/other: unconfined } } }
    - {
        metadata: { annotations: { seccomp.security.alpha.kubernetes.io/pod: unconfined } },
        spec: { securityContext: { seccompProfile: { type: RuntimeDefault } } },
      }
    - {
        metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: localhost/a } },
        spec: { securityContext: { appArmorProfile: { type: Localhost, localhostProfile: b } } },
      }
  warned:
    - { metadata: { annotations: { scheduler.alpha.kubernetes.io/critical-pod: "" } } }
    - { metadata: { annotations: { security.alpha.kubernetes.io/sysctls: a=1 } } }
    - { metadata: { annotations: { seccomp.security.alpha.kubernetes.io/pod: runtime/default } } }
    - { metadata: { annotations: { container.seccomp.security.alpha.kubernetes.io/app: unconfined } } }
    - { metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: runtime/default } } }
  accepted:
    - { metadata: { annotations: { controller.kubernetes.io/pod-deletion-cost: "-10" } } }
    - {
        metadata: { annotations: { seccomp.security.alpha.kubernetes.io/pod: docker/default } },
        spec: { securityContext: { seccompProfile: { type: RuntimeDefault } } },
      }
    - {
        metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/app: runtime/default } },
        spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } },
      }

- object: *deployment
  at: spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution
  rejected:
    - { nodeSelectorTerms: [{ matchExpressions: [{ key: a, operator: Gt, values: ["1", "2"] }] }] }
    - { nodeSelectorTerms: [{ matchFields: [{ key: spec.unschedulable, operator: In, values: [a] }] }] }
    - { nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: Exists }] }] }
    - { nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: In, values: [a, b] }] }] }
    - { nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: In }] }] }
    - { nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: In, values: [A] }] }] }
  warned:
    - { nodeSelectorTerms: [{ matchExpressions: [{ key: failure-domain.beta.kubernetes.io/zone, operator: Exists }] }] }
  accepted:
    - { nodeSelectorTerms: [{}, { matchFields: [{ key: metadata.name, operator: NotIn, values: [a] }] }] }

- object: *deployment
  at: spec.template.spec
  rejected:
    - {
        topologySpreadConstraints:
          [{ maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a] }],
      }
    - { topologySpreadConstraints: [{ <<: *keyed, matchLabelKeys: ["a b"] }] }
    - {
        affinity:
          {
            podAffinity:
              { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: a, mismatchLabelKeys: [a] }] },
          },
      }
    - {
        affinity:
          {
            podAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  [{ topologyKey: a, labelSelector: {}, matchLabelKeys: [a], mismatchLabelKeys: [a] }],
              },
          },
      }
  warned:
    - { topologySpreadConstraints: [{ maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule }] }
    - {
        topologySpreadConstraints:
          [{ maxSkew: 1, topologyKey: beta.kubernetes.io/arch, whenUnsatisfiable: DoNotSchedule, labelSelector: {} }],
      }
    - {
        affinity:
          {
            podAntiAffinity:
              { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: { topologyKey: a } }] },
          },
      }
    - {
        affinity:
          {
            nodeAffinity:
              {
                preferredDuringSchedulingIgnoredDuringExecution:
                  [{ weight: 1, preference: { matchExpressions: [{ key: a, operator: In, values: ["a b"] }] } }],
              },
          },
      }
  accepted:
    - { topologySpreadConstraints: [*keyed] }
    - {
        affinity:
          {
            podAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  [{ topologyKey: a, labelSelector: { matchLabels: { app: a } }, matchLabelKeys: [app] }],
              },
          },
      }

- object: *deployment
  rejected:
    - { metadata: { finalizers: [cleanup] } }
    - { metadata: { finalizers: ["example.com/a b"] } }
    - { metadata: { finalizers: [orphan, foregroundDeletion] } }
    - { metadata: { ownerReferences: [{ apiVersion: v1, kind: Event, name: a, uid: a }] } }
    - { metadata: { ownerReferences: [{ apiVersion: apps/, kind: A, name: a, uid: a }] } }
    - {
        metadata:
          { ownerReferences: { ×: 2, of: { apiVersion: v1, kind: A, name: "a#", uid: "a#", controller: true } } },
      }
  warned:
    - { metadata: { name: a.b } }
    - { metadata: { name: a×64 } }
  accepted:
    - { metadata: { finalizers: [example.com/cleanup, orphan] } }

- object:
    <<: *deployment
    kind: StatefulSet
  at: spec
  rejected:
    - { ordinals: { start: -1 } }
    - {
        volumeClaimTemplates:
          [
            {
              metadata: { name: data },
              spec:
                {
                  accessModes: [ReadWriteOnce],
                  resources: { requests: { storage: 1Gi } },
                  dataSource: { kind: Snapshot, name: a },
                },
            },
          ],
      }
  warned:
    - { revisionHistoryLimit: -1 }
    - {
        volumeClaimTemplates:
          [
            {
              metadata: { name: data },
              spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1.1Gi } } },
            },
          ],
      }
  accepted:
    - { template: { spec: { hostname: Not_Read, subdomain: a.b } } }
    - { updateStrategy: { rollingUpdate: { maxUnavailable: 0 } } }
    - volumeClaimTemplates:
        &claims [
          {
            metadata: { name: data },
            spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
          },
        ]
      template: { spec: { volumes: [{ name: data, emptyDir: {}, hostPath: { path: /a } }] } }
    - { volumeClaimTemplates: *claims, template: { spec: { volumes: [{ name: data, persistentVolumeClaim: {} }] } } }
    - volumeClaimTemplates: *claims
      template:
        {
          spec:
            {
              volumes: [{ name: data, emptyDir: {} }],
              containers: [{ name: a, image: a, volumeDevices: [{ name: data, devicePath: /dev/a }] }],
            },
        }
