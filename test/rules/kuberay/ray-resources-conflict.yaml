pass:
  - name: resources alone
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, resources: { CPU: "4" } }
  - name: empty values, and other parameters
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, resources: {}, rayStartParams: { num-cpus: "4" } }
        - {
            groupName: gpu,
            resources: { CPU: "4" },
            rayStartParams: { num-cpus: "", object-store-memory: "100000000" },
          }
  - name: a container's resources do not count
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.52.0
        headGroupSpec:
          rayStartParams: { num-cpus: "0" }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.52.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
fail:
  - name: both places
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, resources: { CPU: "4" }, rayStartParams: { num-cpus: "4" } }
    findings:
      - at: /workerGroupSpecs/0/rayStartParams/num-cpus
        message: worker group "cpu" sets both resources and rayStartParams.num-cpus
  - name: the other three parameters
    cluster:
      workerGroupSpecs:
        - groupName: cpu
          resources: { CPU: "4" }
          rayStartParams: { num-gpus: "1", memory: "1000000", resources: '{"disk": 1}' }
    findings:
      - at: /workerGroupSpecs/0/rayStartParams/num-gpus
        message: worker group "cpu" sets both resources and rayStartParams.num-gpus
      - at: /workerGroupSpecs/0/rayStartParams/memory
        message: worker group "cpu" sets both resources and rayStartParams.memory
      - at: /workerGroupSpecs/0/rayStartParams/resources
        message: worker group "cpu" sets both resources and rayStartParams.resources
  - name: a cluster that keeps tasks off its head and adds a custom resource
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.52.0
        headGroupSpec:
          rayStartParams: { num-cpus: "0" }
          resources: { coordinator: "1" }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.52.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/headGroupSpec/rayStartParams/num-cpus
        message: the head group sets both resources and rayStartParams.num-cpus
