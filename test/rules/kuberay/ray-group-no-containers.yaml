pass:
  - name: the head has a container
    cluster:
      headGroupSpec: { template: { spec: { containers: [{ name: head }] } } }
  - name: a job on an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec: { clusterSelector: { ray.io/cluster: shared } }
  - name: a value of the wrong type
    cluster:
      headGroupSpec: { template: TEMPLATE }
fail:
  - name: an empty list
    cluster:
      headGroupSpec: { template: { spec: { containers: [] } } }
    findings:
      - at: /headGroupSpec/template/spec/containers
        message: the head group has no containers
  - name: no template, and only init containers
    cluster:
      headGroupSpec: { template: { spec: { containers: [{ name: head }] } } }
      workerGroupSpecs:
        - { groupName: cpu }
        - { groupName: gpu, template: { spec: { initContainers: [{ name: setup }] } } }
    findings:
      - at: /workerGroupSpecs/0/template/spec/containers
        message: worker group "cpu" has no containers
      - at: /workerGroupSpecs/1/template/spec/containers
        message: worker group "gpu" has no containers
  - name: autoscalerOptions is no head
    cluster:
      autoscalerOptions: { version: v2 }
    findings:
      - at: /headGroupSpec/template/spec/containers
        message: the head group has no containers
  - name: a cluster whose worker template lacks the level spec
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
              containers: [{ name: worker, image: "rayproject/ray:2.52.0-py311" }]
    findings:
      - at: /spec/workerGroupSpecs/0/template/spec/containers
        message: worker group "cpu" has no containers
