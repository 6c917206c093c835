pass:
  - name: the version is v2
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      workerGroupSpecs:
        - { groupName: cpu, idleTimeoutSeconds: 60 }
  - name: the variable is on
    cluster:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "true" }]
      workerGroupSpecs:
        - { groupName: cpu, idleTimeoutSeconds: 60 }
        - { groupName: gpu, priority: 1 }
  - name: the default priority, and the cluster's own timeout
    cluster:
      autoscalerOptions: { idleTimeoutSeconds: 60 }
      workerGroupSpecs:
        - { groupName: cpu, priority: 0 }
fail:
  - name: no version
    cluster:
      enableInTreeAutoscaling: true
      workerGroupSpecs:
        - { groupName: cpu, idleTimeoutSeconds: 60 }
    findings:
      - at: /workerGroupSpecs/0/idleTimeoutSeconds
        message: worker group "cpu" sets idleTimeoutSeconds, which needs autoscaler v2
    fixed:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      workerGroupSpecs:
        - { groupName: cpu, idleTimeoutSeconds: 60 }
  - name: no fix without autoscaling
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, idleTimeoutSeconds: 0 }
        - { groupName: gpu, priority: -1 }
    findings:
      - at: /workerGroupSpecs/0/idleTimeoutSeconds
        message: worker group "cpu" sets idleTimeoutSeconds, which needs autoscaler v2
      - at: /workerGroupSpecs/1/priority
        message: worker group "gpu" sets priority, which needs autoscaler v2
  - name: KubeRay does not read True as on
    cluster:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "True" }]
      workerGroupSpecs:
        - { groupName: cpu, priority: 1 }
    findings:
      - at: /workerGroupSpecs/0/priority
        message: worker group "cpu" sets priority, which needs autoscaler v2
  - name: a cluster pinned to v1 that frees its GPUs early
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.52.0
        enableInTreeAutoscaling: true
        autoscalerOptions: { version: v1 }
        headGroupSpec:
          rayStartParams: { dashboard-host: 0.0.0.0 }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.52.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
        workerGroupSpecs:
          - groupName: gpu
            idleTimeoutSeconds: 60
            maxReplicas: 4
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/workerGroupSpecs/0/idleTimeoutSeconds
        message: worker group "gpu" sets idleTimeoutSeconds, which needs autoscaler v2
