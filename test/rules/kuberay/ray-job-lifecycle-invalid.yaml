pass:
  - name: a TTL with shutdown
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        shutdownAfterJobFinishes: true
        ttlSecondsAfterFinished: 600
  - name: suspended with shutdown
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        shutdownAfterJobFinishes: true
        suspend: true
  - name: the defaults, and the shortest deadlines
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: 0
        backoffLimit: 0
        activeDeadlineSeconds: 1
        preRunningDeadlineSeconds: 1
  - name: the RayCronJob itself may be suspended
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        suspend: true
        jobTemplate: { entrypoint: python train.py }
fail:
  - name: a TTL without shutdown
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: 600
    findings:
      - at: /spec/ttlSecondsAfterFinished
        message: "ttlSecondsAfterFinished: 600 needs shutdownAfterJobFinishes: true"
    fixed:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: 600
        shutdownAfterJobFinishes: true
  - name: a suspended job template
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        jobTemplate:
          suspend: true
    findings:
      - at: /spec/jobTemplate/suspend
        message: "suspend: true needs shutdownAfterJobFinishes: true"
    fixed:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        jobTemplate:
          suspend: true
          shutdownAfterJobFinishes: true
  - name: no fix beside a deletion strategy
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: 600
        deletionStrategy: { deletionRules: [{ policy: DeleteSelf }] }
    findings:
      - at: /spec/ttlSecondsAfterFinished
        message: "ttlSecondsAfterFinished: 600 needs shutdownAfterJobFinishes: true"
  - name: no fix on an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: 600
        clusterSelector: { ray.io/cluster: shared }
    findings:
      - at: /spec/ttlSecondsAfterFinished
        message: "ttlSecondsAfterFinished: 600 needs shutdownAfterJobFinishes: true"
  - name: numbers that are too low
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        ttlSecondsAfterFinished: -1
        backoffLimit: -1
        activeDeadlineSeconds: 0
        preRunningDeadlineSeconds: 0
    findings:
      - at: /spec/ttlSecondsAfterFinished
        message: ttlSecondsAfterFinished is -1, below the minimum of 0
      - at: /spec/backoffLimit
        message: backoffLimit is -1, below the minimum of 0
      - at: /spec/activeDeadlineSeconds
        message: activeDeadlineSeconds is 0, below the minimum of 1
      - at: /spec/preRunningDeadlineSeconds
        message: preRunningDeadlineSeconds is 0, below the minimum of 1
  - name: a job whose cluster was kept for debugging
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train, namespace: ml }
      spec:
        entrypoint: python train.py --epochs 10
        shutdownAfterJobFinishes: false
        ttlSecondsAfterFinished: 600
        rayClusterSpec:
          rayVersion: 2.52.0
          headGroupSpec:
            rayStartParams: { dashboard-host: 0.0.0.0 }
            template:
              spec:
                containers:
                  - name: head
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/ttlSecondsAfterFinished
        message: "ttlSecondsAfterFinished: 600 needs shutdownAfterJobFinishes: true"
