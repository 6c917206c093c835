pass:
  - name: two names
    cluster:
      workerGroupSpecs:
        - { groupName: cpu }
        - { groupName: gpu }
  - name: groups without names
    cluster:
      workerGroupSpecs: [{}, {}]
fail:
  - name: the same name twice
    cluster:
      workerGroupSpecs: [{ groupName: cpu }, { groupName: cpu }]
    findings:
      - at: /workerGroupSpecs/1/groupName
        message: an earlier worker group is also named "cpu"
  - name: a cluster with a group that was copied and not renamed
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
            replicas: 2
            maxReplicas: 8
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
          - groupName: cpu
            replicas: 2
            maxReplicas: 8
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 32Gi } }
    findings:
      - at: /spec/workerGroupSpecs/1/groupName
        message: an earlier worker group is also named "cpu"
