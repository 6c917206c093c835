pass:
  - name: the options alone
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
  - name: the old way alone
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { ray.io/ft-enabled: "true" } }
      spec:
        headGroupSpec:
          template:
            spec:
              containers:
                - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }, { name: REDIS_PASSWORD }]
  - name: empty values count as unset
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { ray.io/ft-enabled: "" } }
      spec:
        gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
        headGroupSpec:
          rayStartParams: { redis-password: "" }
          template:
            spec:
              containers:
                - env: []
  - name: a sidecar's variables
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
      headGroupSpec: { template: { spec: { containers: [{ name: head }, { env: [{ name: REDIS_PASSWORD }] }] } } }
  - name: a RayCronJob's annotations do not reach its jobs
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example, annotations: { ray.io/ft-enabled: "true" } }
      spec:
        jobTemplate:
          rayClusterSpec:
            gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
fail:
  - name: the address in both places
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head's RAY_REDIS_ADDRESS is set together with gcsFaultToleranceOptions
  - name: the password, as a parameter and a variable
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
      headGroupSpec:
        rayStartParams: { redis-password: $REDIS_PASSWORD }
        template:
          spec:
            containers:
              - env: [{ name: REDIS_PASSWORD }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head's REDIS_PASSWORD is set together with gcsFaultToleranceOptions
      - at: /headGroupSpec/rayStartParams/redis-password
        message: the head's rayStartParams.redis-password is set together with gcsFaultToleranceOptions
  - name: the annotation is redundant
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { ray.io/ft-enabled: "true", team: ml } }
      spec:
        gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
    findings:
      - at: /metadata/annotations/ray.io~1ft-enabled
        message: the annotation ray.io/ft-enabled is set together with gcsFaultToleranceOptions
    fixed:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { team: ml } }
      spec:
        gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
  - name: the annotation says the opposite, so there is no fix
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example, annotations: { ray.io/ft-enabled: "false" } }
      spec:
        rayClusterSpec: { gcsFaultToleranceOptions: {} }
    findings:
      - at: /metadata/annotations/ray.io~1ft-enabled
        message: the annotation ray.io/ft-enabled is set together with gcsFaultToleranceOptions
  - name: a cluster half moved to the options
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml, annotations: { ray.io/external-storage-namespace: analytics } }
      spec:
        rayVersion: 2.52.0
        gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
        headGroupSpec:
          rayStartParams: { dashboard-host: 0.0.0.0 }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.52.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /metadata/annotations/ray.io~1external-storage-namespace
        message: the annotation ray.io/external-storage-namespace is set together with gcsFaultToleranceOptions
