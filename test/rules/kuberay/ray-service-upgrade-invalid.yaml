pass:
  - name: all that it needs
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions: { gatewayClassName: istio, intervalSeconds: 30, stepSizePercent: 10 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
  - name: a step as large as the default surge
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions: { gatewayClassName: istio, intervalSeconds: 1, stepSizePercent: 100 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
  - name: the lowest percentages
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions: { gatewayClassName: istio, intervalSeconds: 1, stepSizePercent: 0, maxSurgePercent: 0 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
  - name: another strategy
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy: { type: NewCluster }
fail:
  - name: no options
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
        rayClusterConfig: { enableInTreeAutoscaling: true }
    findings:
      - at: /spec/upgradeStrategy/clusterUpgradeOptions
        message: an incremental upgrade needs clusterUpgradeOptions
  - name: autoscaling is off
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions: { gatewayClassName: istio, intervalSeconds: 30, stepSizePercent: 10 }
        rayClusterConfig: { enableInTreeAutoscaling: false }
    findings:
      - at: /spec/rayClusterConfig/enableInTreeAutoscaling
        message: an incremental upgrade needs autoscaling
  - name: empty options
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions: {}
        rayClusterConfig: { enableInTreeAutoscaling: true }
    findings:
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/gatewayClassName
        message: an incremental upgrade needs gatewayClassName
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/intervalSeconds
        message: an incremental upgrade needs intervalSeconds
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/stepSizePercent
        message: an incremental upgrade needs stepSizePercent
  - name: numbers out of range
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions:
            { gatewayClassName: istio, intervalSeconds: 0, stepSizePercent: -1, maxSurgePercent: 101 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
    findings:
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/intervalSeconds
        message: intervalSeconds is 0, not positive
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/stepSizePercent
        message: stepSizePercent is -1, outside 0 to 100
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/maxSurgePercent
        message: maxSurgePercent is 101, outside 0 to 100
  - name: one finding for a step above the default surge
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions:
            { gatewayClassName: istio, intervalSeconds: 30, stepSizePercent: 101, maxSurgePercent: 100 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
    findings:
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/stepSizePercent
        message: stepSizePercent is 101, outside 0 to 100
  - name: a step above the surge
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: example }
      spec:
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions:
            { gatewayClassName: istio, intervalSeconds: 30, stepSizePercent: 50, maxSurgePercent: 20 }
        rayClusterConfig: { enableInTreeAutoscaling: true }
    findings:
      - at: /spec/upgradeStrategy/clusterUpgradeOptions/stepSizePercent
        message: stepSizePercent is 50, above the maxSurgePercent of 20
  - name: a service of fixed size
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: ranker, namespace: ml }
      spec:
        serveConfigV2: |
          applications:
            - { name: ranker, import_path: "ranker:app" }
        upgradeStrategy:
          type: NewClusterWithIncrementalUpgrade
          clusterUpgradeOptions:
            { gatewayClassName: istio, intervalSeconds: 30, stepSizePercent: 10, maxSurgePercent: 20 }
        rayClusterConfig:
          rayVersion: 2.52.0
          headGroupSpec:
            rayStartParams: { dashboard-host: 0.0.0.0 }
            template:
              spec:
                containers:
                  - name: head
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 4Gi } }
          workerGroupSpecs:
            - groupName: cpu
              replicas: 2
              maxReplicas: 8
              template:
                spec:
                  containers:
                    - name: worker
                      image: rayproject/ray:2.52.0-py311
                      resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/rayClusterConfig/enableInTreeAutoscaling
        message: an incremental upgrade needs autoscaling
