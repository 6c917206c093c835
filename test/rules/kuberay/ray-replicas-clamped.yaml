pass:
  - name: within the bounds
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, replicas: 2, minReplicas: 1, maxReplicas: 4 }
  - name: absent, defaulted to zero, unbounded, and on the bounds
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, minReplicas: 2 }
        - { groupName: gpu, replicas: 0, minReplicas: 2 }
        - { groupName: tpu, replicas: 500 }
        - { groupName: spot, replicas: 2, minReplicas: 2, maxReplicas: 2 }
  - name: invalid bounds are another fault
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, replicas: 3, minReplicas: 4, maxReplicas: 2 }
        - { groupName: gpu, replicas: 3, maxReplicas: -1 }
fail:
  - name: above the maximum
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, replicas: 8, maxReplicas: 4 }
    findings:
      - at: /workerGroupSpecs/0/replicas
        message: worker group "cpu" sets replicas to 8, but gets its maxReplicas of 4
    fixed:
      workerGroupSpecs:
        - { groupName: cpu, replicas: 4, maxReplicas: 4 }
  - name: a cluster whose minimum was raised
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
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
            replicas: 1
            minReplicas: 3
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/workerGroupSpecs/0/replicas
        message: worker group "cpu" sets replicas to 1, but gets its minReplicas of 3
    fixed:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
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
            replicas: 3
            minReplicas: 3
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
