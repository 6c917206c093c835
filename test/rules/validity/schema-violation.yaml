pass:
  - name: each key is written once
    text: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: web
      data:
        mode: fast
        name: web
  - name: keys differ in letter case
    text: "{apiVersion: v1, kind: ConfigMap, data: {mode: a, Mode: b}}"
  - name: null stands for absent
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, creationTimestamp: null, labels: { tier: null } }
      spec: { volumes: null, containers: [{ name: app, args: [null], resources: null }] }
  - name: a dump, whose status is decoded but not validated
    object:
      apiVersion: v1
      kind: Service
      metadata:
        creationTimestamp: "2024-02-29T23:59:59.5+01:00"
        managedFields: [{ manager: kubectl, fieldsV1: { "f:spec": {} } }]
      spec: { ports: [{ port: 80, targetPort: http, protocol: "" }] }
      status: { loadBalancer: { ingress: [{ ports: [{ protocol: QUIC }] }] }, conditions: [{}] }
  - name: OpenAPI requires these, but the server does not
    object:
      apiVersion: v1
      kind: Pod
      spec:
        containers: [{ name: app, livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: Accept }] } } }]
        volumes: [{ name: disk, iscsi: { targetPortal: a, iqn: b } }]
  - name: quantities in all their forms
    object:
      apiVersion: v1
      kind: ResourceQuota
      spec: { hard: { cpu: 0.5, memory: 1.5Gi, pods: "1e3", services: 3, secrets: Ki } }
  - name: a value that a later version adds
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app }], tolerations: [{ operator: Gt }] } }
  - name: a removed version is left to api-removed
    object: { apiVersion: extensions/v1beta1, kind: Deployment, spec: { rollbackTo: {} } }
  - name: a custom resource's own fields
    object: { apiVersion: networking.istio.io/v1, kind: Service, spec: { anything: 1 } }
  - name: another tool's file
    object: { apiVersion: v2, kind: Pipeline, metadata: { owner: me } }
  - name: a file that SOPS encrypted
    object: { apiVersion: v1, kind: Secret, data: { a: "ENC[AES256_GCM,data:x]" }, sops: { mac: "ENC[x]" } }
  - name: Knative's additions to a pod spec
    object:
      apiVersion: serving.knative.dev/v1
      kind: Service
      spec: { template: { spec: { timeoutSeconds: 9, containers: [{ readinessProbe: { httpGet: { path: / } } }] } } }
fail:
  - name: a field is misspelt
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, imagePullPolcy: Always }] } }
    findings:
      - at: /spec/containers/0/imagePullPolcy
        message: 'unknown field "imagePullPolcy" in spec.containers[0]; did you mean "imagePullPolicy"?'
  - name: a misspelt required field is one fault
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, ports: [{ port: 80 }] }] } }
    findings:
      - at: /spec/containers/0/ports/0/port
        message: 'unknown field "port" in spec.containers[0].ports[0]; did you mean "containerPort"?'
  - name: nothing is like it
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, colour: red }] } }
    findings:
      - at: /spec/containers/0/colour
        message: 'unknown field "colour" in spec.containers[0]'
  - name: another type of volume has the field
    object:
      {
        apiVersion: v1,
        kind: Pod,
        spec: { containers: [{ name: app }], volumes: [{ name: a, emptyDir: { pool: b } }] },
      }
    findings:
      - { at: /spec/volumes/0/emptyDir/pool, message: 'unknown field "pool" in spec.volumes[0].emptyDir' }
  - name: an empty item gets no default
    object: { apiVersion: v1, kind: PersistentVolumeClaim, spec: { accessModes: [""] } }
    findings:
      - { at: /spec/accessModes/0, message: 'spec.accessModes[0] cannot be ""' }
  - name: fields at the wrong level
    object:
      {
        apiVersion: v1,
        kind: Pod,
        spec: { securityContext: { capabilities: {} }, containers: [{ name: app, volumes: [], limits: { cpu: 1 } }] },
      }
    findings:
      - at: /spec/containers/0/volumes
        message: 'unknown field "volumes" in spec.containers[0]; it belongs in spec'
      - at: /spec/containers/0/limits
        message: 'unknown field "limits" in spec.containers[0]; it belongs in spec.containers[0].resources'
      - at: /spec/securityContext/capabilities
        message: 'unknown field "capabilities" in spec.securityContext; it belongs in spec.containers[0].securityContext'
  - name: a misplaced required field is one fault
    object: { apiVersion: batch/v1, kind: Job, spec: { template: { containers: [{ name: app }] } } }
    findings:
      - at: /spec/template/containers
        message: 'unknown field "containers" in spec.template; it belongs in spec.template.spec'
  - name: only the quotes are wrong
    object:
      {
        apiVersion: v1,
        kind: Pod,
        spec:
          {
            containers:
              [{ name: app, tty: "true", env: [{ name: PORT, value: 8080 }], ports: [{ containerPort: "80" }] }],
          },
      }
    findings:
      - at: /spec/containers/0/tty
        message: "spec.containers[0].tty must be true or false, not a string"
      - at: /spec/containers/0/env/0/value
        message: "spec.containers[0].env[0].value must be a string, not a number"
      - at: /spec/containers/0/ports/0/containerPort
        message: "spec.containers[0].ports[0].containerPort must be a whole number, not a string"
    fixed:
      {
        apiVersion: v1,
        kind: Pod,
        spec:
          {
            containers:
              [{ name: app, tty: true, env: [{ name: PORT, value: "8080" }], ports: [{ containerPort: 80 }] }],
          },
      }
  - name: no fix turns a file's mode into a decimal number
    object:
      apiVersion: v1
      kind: Pod
      spec: { containers: [{ name: app }], volumes: [{ name: keys, configMap: { name: keys, defaultMode: "400" } }] }
    findings:
      - at: /spec/volumes/0/configMap/defaultMode
        message: "spec.volumes[0].configMap.defaultMode must be a whole number, not a string"
  - name: a secret is in no message
    object:
      { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, env: [{ name: DB_PASSWORD, value: 123456 }] }] } }
    findings:
      - at: /spec/containers/0/env/0/value
        message: "spec.containers[0].env[0].value must be a string, not a number"
    fixed:
      {
        apiVersion: v1,
        kind: Pod,
        spec: { containers: [{ name: app, env: [{ name: DB_PASSWORD, value: "123456" }] }] },
      }
  - name: collections of the wrong kind
    object:
      { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, command: run, resources: [], ports: [null] }] } }
    findings:
      - at: /spec/containers/0/command
        message: "spec.containers[0].command must be a list, not a string"
      - at: /spec/containers/0/resources
        message: "spec.containers[0].resources must be a map, not a list"
      - at: /spec/containers/0/ports/0
        message: "spec.containers[0].ports[0] is empty"
  - name: numbers that do not fit
    object: { apiVersion: v1, kind: Service, spec: { ports: [{ port: 2147483648, targetPort: 1.5 }] } }
    findings:
      - at: /spec/ports/0/port
        message: "spec.ports[0].port does not fit in 32 bits"
      - at: /spec/ports/0/targetPort
        message: "spec.ports[0].targetPort must be a whole number or a string, not a fraction"
  - name: bad quantities
    object: { apiVersion: v1, kind: ResourceQuota, spec: { hard: { cpu: true, memory: 1GB } } }
    findings:
      - at: /spec/hard/cpu
        message: "spec.hard.cpu must be a quantity such as 500m or 2Gi, not a boolean"
      - at: /spec/hard/memory
        message: "spec.hard.memory is not a quantity"
  - name: a bad time and bad bytes
    object: { apiVersion: v1, kind: Secret, metadata: { creationTimestamp: "2023-02-29T00:00:00Z" }, data: { a: abc } }
    findings:
      - at: /metadata/creationTimestamp
        message: "metadata.creationTimestamp is not a timestamp"
      - at: /data/a
        message: "data.a is not base64"
  - name: a word outside an enum
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, imagePullPolicy: always }] } }
    findings:
      - at: /spec/containers/0/imagePullPolicy
        message: 'spec.containers[0].imagePullPolicy cannot be "always"; did you mean "Always"?'
  - name: required fields
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, volumeMounts: [{ name: "" }] }] } }
    findings:
      - at: /spec/containers/0/volumeMounts/0/name
        message: "spec.containers[0].volumeMounts[0].name is required, and cannot be empty"
      - at: /spec/containers/0/volumeMounts/0/mountPath
        message: "spec.containers[0].volumeMounts[0].mountPath is required"
  - name: a variable may be filled in later
    object: { apiVersion: v1, kind: Service, spec: { ports: [{ port: "${PORT}" }] } }
    findings:
      - at: /spec/ports/0/port
        severity: warning
        message: "spec.ports[0].port must be a whole number, not a string"
  - name: too new for the target
    settings: { kubernetesVersion: "1.26" }
    object:
      {
        apiVersion: v1,
        kind: Pod,
        spec: { tolerations: [{ operator: Lt }], containers: [{ name: app, resizePolicy: [] }] },
      }
    findings:
      - at: /spec/containers/0/resizePolicy
        message: 'field "resizePolicy" in spec.containers[0] exists only since Kubernetes 1.27, and the target is 1.26'
      - at: /spec/tolerations/0/operator
        message: 'spec.tolerations[0].operator can be "Lt" only since Kubernetes 1.35, and the target is 1.26'
  - name: a field that is gone
    settings: { kubernetesVersion: "1.34" }
    object: { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, status: {} }
    findings:
      - at: /status
        message: 'field "status" at the top level was removed in Kubernetes 1.28, and the target is 1.34'
  - name: a target beyond the tables
    settings: { kubernetesVersion: "1.99" }
    object: { apiVersion: v1, kind: Pod, spec: { containers: [{ name: app, colour: red, imagePullPolicy: Daily }] } }
    findings:
      - at: /spec/containers/0/colour
        severity: warning
        message: 'unknown field "colour" in spec.containers[0]'
      - at: /spec/containers/0/imagePullPolicy
        severity: warning
        message: 'spec.containers[0].imagePullPolicy cannot be "Daily"'
  - name: a misspelt kind
    object: { apiVersion: apps/v1, kind: Deploymnet }
    findings:
      - at: /kind
        message: 'unknown kind "Deploymnet" in apps/v1; did you mean "Deployment"?'
  - name: a kind in the wrong group
    object: { apiVersion: v1, kind: Deployment }
    findings:
      - at: /apiVersion
        message: 'there is no Deployment in "v1"'
  - name: a misspelt group
    object: { apiVersion: rbac.authorization.k8s/v1, kind: Role }
    findings:
      - at: /apiVersion
        message: 'there is no Role in "rbac.authorization.k8s/v1"'
  - name: a kind that is too new
    settings: { kubernetesVersion: "1.31" }
    object: { apiVersion: networking.k8s.io/v1, kind: ServiceCIDR }
    findings:
      - at: /apiVersion
        message: "networking.k8s.io/v1 ServiceCIDR exists only since Kubernetes 1.33, and the target is 1.31"
  - name: a custom resource's metadata
    object: { apiVersion: example.com/v1, kind: Widget, metadata: { label: {} } }
    findings:
      - at: /metadata/label
        message: 'unknown field "label" in metadata; did you mean "labels"?'
  - name: KubeRay may be newer, but its types and its pods' enums hold
    object:
      {
        apiVersion: ray.io/v1,
        kind: RayCluster,
        spec:
          {
            workerGroupSpec: [],
            suspend: 1,
            headGroupSpec:
              {
                template:
                  {
                    spec: { containers: [{ name: ray, imagePullPolicy: Daily, resources: { limits: { cpu: 0.5 } } }] },
                  },
              },
          },
      }
    findings:
      - at: /spec/workerGroupSpec
        severity: warning
        message: 'unknown field "workerGroupSpec" in spec; did you mean "workerGroupSpecs"?'
      - at: /spec/suspend
        message: "spec.suspend must be true or false, not a number"
      - at: /spec/headGroupSpec/template/spec/containers/0/imagePullPolicy
        message: 'spec.headGroupSpec.template.spec.containers[0].imagePullPolicy cannot be "Daily"'
      - at: /spec/headGroupSpec/template/spec/containers/0/resources/limits/cpu
        message: "spec.headGroupSpec.template.spec.containers[0].resources.limits.cpu is a fraction, which a custom resource takes only as a string"
  - name: a misspelt required field in a Ray pod is an error
    object:
      {
        apiVersion: ray.io/v1,
        kind: RayCluster,
        spec: { headGroupSpec: { template: { spec: { containers: [{ nme: ray }] } } } },
      }
    findings:
      - at: /spec/headGroupSpec/template/spec/containers/0/nme
        message: 'unknown field "nme" in spec.headGroupSpec.template.spec.containers[0]; did you mean "name"?'
  - name: another operator's pod spec
    object:
      {
        apiVersion: argoproj.io/v1alpha1,
        kind: Rollout,
        spec: { template: { spec: { containers: [{ name: app, arg: [] }] } } },
      }
    findings:
      - at: /spec/template/spec/containers/0/arg
        severity: warning
        message: 'unknown field "arg" in spec.template.spec.containers[0]; did you mean "args"?'
  - name: a key is written twice
    text: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: web
      data:
        mode: fast
        mode: safe
    findings:
      - { at: /data/mode, message: 'the key "mode" is repeated, and only its last value counts' }
  - name: three times, in different quotes, within a list
    text: |
      apiVersion: example.com/v1
      kind: Widget
      parts:
        - size: 1
          "size": 2
          'size': 3
    findings:
      - { at: /parts/0/size, message: 'the key "size" is repeated, and only its last value counts' }
  - name: within a value whose key is repeated too, in JSON
    text: '{"apiVersion": "v1", "kind": "ConfigMap", "data": {}, "data": {"a": "1", "a": "1"}}'
    findings:
      - { at: /data, message: 'the key "data" is repeated, and only its last value counts' }
      - { at: /data/a, message: 'the key "a" is repeated, and only its last value counts' }
  - name: two objects lack a separator
    text: |
      apiVersion: v1
      kind: Namespace
      apiVersion: v1
      kind: ServiceAccount
    findings:
      - { at: /apiVersion, message: 'the key "apiVersion" is repeated, and only its last value counts' }
      - { at: /kind, message: 'the key "kind" is repeated, and only its last value counts' }
  - name: a custom resource is held to its CRD
    object:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: small },
        spec: { colur: red, code: A1, range: { min: 3 } },
      }
    others:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
        spec:
          group: example.com
          names: { kind: Widget, plural: widgets }
          scope: Namespaced
          versions:
            - name: v1
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
                  properties:
                    spec:
                      type: object
                      required: [colour]
                      properties:
                        colour: { type: string }
                        code: { type: string, pattern: "^[a-z]+$" }
                        range:
                          type: object
                          properties: { min: { type: integer }, max: { type: integer, default: 2 } }
                          x-kubernetes-validations: [{ rule: self.min <= self.max, message: min is above max }]
    findings:
      - { at: /spec/colur, message: 'unknown field "colur" in spec; did you mean "colour"?' }
      - { at: /spec/code, message: 'spec.code does not match the pattern "^[a-z]+$"' }
      - { at: /spec/range, message: "spec.range breaks a rule of the CRD: min is above max" }
