pass:
  - name: the options hold the settings
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379", redisUsername: { value: ray } }
  - name: the annotation allows the address, in any case
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { ray.io/ft-enabled: "True" } }
      spec:
        headGroupSpec:
          template:
            spec:
              containers:
                - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
  - name: the address beside the options is another fault
    cluster:
      gcsFaultToleranceOptions: { redisAddress: "redis:6379" }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
  - name: an empty parameter
    cluster:
      headGroupSpec: { rayStartParams: { redis-username: "" } }
fail:
  - name: an address without fault tolerance
    cluster:
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head sets RAY_REDIS_ADDRESS, but GCS fault tolerance is off
  - name: the annotation is false
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example, annotations: { ray.io/ft-enabled: "false" } }
      spec:
        headGroupSpec:
          template:
            spec:
              containers:
                - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
    findings:
      - at: /spec/headGroupSpec/template/spec/containers/0/env/0/name
        message: the head sets RAY_REDIS_ADDRESS, but GCS fault tolerance is off
  - name: a RayCronJob's annotation does not reach its jobs
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example, annotations: { ray.io/ft-enabled: "true" } }
      spec:
        jobTemplate:
          rayClusterSpec:
            headGroupSpec:
              template:
                spec:
                  containers:
                    - env: [{ name: RAY_REDIS_ADDRESS, value: "redis:6379" }]
    findings:
      - at: /spec/jobTemplate/rayClusterSpec/headGroupSpec/template/spec/containers/0/env/0/name
        message: the head sets RAY_REDIS_ADDRESS, but GCS fault tolerance is off
  - name: a user name as a parameter
    cluster:
      headGroupSpec: { rayStartParams: { redis-username: ray } }
    findings:
      - at: /headGroupSpec/rayStartParams/redis-username
        message: the head sets rayStartParams.redis-username, which KubeRay refuses
  - name: a fault-tolerant service with the user name in its environment
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: ranker, namespace: ml }
      spec:
        serveConfigV2: |
          applications:
            - { name: ranker, import_path: "ranker:app" }
        rayClusterConfig:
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
                    env: [{ name: REDIS_USERNAME, value: ray }]
    findings:
      - at: /spec/rayClusterConfig/headGroupSpec/template/spec/containers/0/env/0/name
        message: the head sets REDIS_USERNAME, which KubeRay refuses
