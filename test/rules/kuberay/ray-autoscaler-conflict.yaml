pass:
  - name: autoscaler v2
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
  - name: pods that never restart
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      workerGroupSpecs:
        - { groupName: cpu, template: { spec: { restartPolicy: Never } } }
        - { groupName: gpu, suspend: false }
  - name: the variable alone, under which pods may restart
    cluster:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "1" }]
      workerGroupSpecs:
        - { groupName: cpu, template: { spec: { restartPolicy: Always } } }
  - name: without autoscaling the rest is allowed
    cluster:
      autoscalerOptions: { version: v2 }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "0" }]
      workerGroupSpecs:
        - { groupName: cpu, suspend: true }
        - { groupName: gpu, template: { spec: { restartPolicy: Always } } }
fail:
  - name: a suspended group
    cluster:
      enableInTreeAutoscaling: true
      workerGroupSpecs:
        - { groupName: cpu, suspend: true }
    findings:
      - at: /workerGroupSpecs/0/suspend
        message: worker group "cpu" is suspended, which autoscaling does not allow
  - name: the variable without autoscaling
    cluster:
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "1" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head turns on RAY_enable_autoscaler_v2, but autoscaling is off
  - name: the variable with autoscaling set to false
    cluster:
      enableInTreeAutoscaling: false
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "true" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head turns on RAY_enable_autoscaler_v2, but autoscaling is off
  - name: the version in both places
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "1" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head's RAY_enable_autoscaler_v2 is set together with autoscalerOptions.version
    fixed:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: []
  - name: the two disagree, so there is no fix
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      headGroupSpec:
        template:
          spec:
            containers:
              - env: [{ name: RAY_enable_autoscaler_v2, value: "0" }]
    findings:
      - at: /headGroupSpec/template/spec/containers/0/env/0/name
        message: the head's RAY_enable_autoscaler_v2 is set together with autoscalerOptions.version
  - name: pods that restart under v2
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      headGroupSpec: { template: { spec: { restartPolicy: Always } } }
      workerGroupSpecs:
        - { groupName: cpu, template: { spec: { restartPolicy: OnFailure } } }
    findings:
      - at: /headGroupSpec/template/spec/restartPolicy
        message: the head group has restartPolicy "Always", which autoscaler v2 does not allow
      - at: /workerGroupSpecs/0/template/spec/restartPolicy
        message: worker group "cpu" has restartPolicy "OnFailure", which autoscaler v2 does not allow
    fixed:
      enableInTreeAutoscaling: true
      autoscalerOptions: { version: v2 }
      headGroupSpec: { template: { spec: { restartPolicy: Never } } }
      workerGroupSpecs:
        - { groupName: cpu, template: { spec: { restartPolicy: Never } } }
  - name: an autoscaling cluster with its GPUs parked
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.52.0
        enableInTreeAutoscaling: true
        autoscalerOptions: { version: v2 }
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
            suspend: true
            maxReplicas: 4
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/workerGroupSpecs/0/suspend
        message: worker group "gpu" is suspended, which autoscaling does not allow
