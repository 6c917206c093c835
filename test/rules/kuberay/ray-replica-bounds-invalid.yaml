pass:
  - name: ordered bounds
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, minReplicas: 1, maxReplicas: 4 }
  - name: equal, absent and defaulted bounds
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, minReplicas: 0, maxReplicas: 0 }
        - { groupName: gpu, minReplicas: 3 }
        - { groupName: tpu }
        - { groupName: spot, minReplicas: 0, maxReplicas: 2147483647 }
fail:
  - name: the minimum is above the maximum
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, minReplicas: 4, maxReplicas: 2 }
    findings:
      - at: /workerGroupSpecs/0/minReplicas
        message: worker group "cpu" has minReplicas 4, above its maxReplicas of 2
  - name: a negative bound is one finding, with the default minimum too
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, minReplicas: -1 }
        - { groupName: gpu, minReplicas: 0, maxReplicas: -1 }
    findings:
      - at: /workerGroupSpecs/0/minReplicas
        message: worker group "cpu" has a negative minReplicas, -1
      - at: /workerGroupSpecs/1/maxReplicas
        message: worker group "gpu" has a negative maxReplicas, -1
  - name: a service scaled up by its minimum alone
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
              minReplicas: 10
              maxReplicas: 8
              template:
                spec:
                  containers:
                    - name: worker
                      image: rayproject/ray:2.52.0-py311
                      resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/rayClusterConfig/workerGroupSpecs/0/minReplicas
        message: worker group "cpu" has minReplicas 10, above its maxReplicas of 8
