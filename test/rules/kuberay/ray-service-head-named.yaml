pass:
  - name: labels but no name
    cluster:
      headGroupSpec: { headService: { metadata: { labels: { team: ml } } } }
  - name: an empty name
    cluster:
      headGroupSpec: { headService: { metadata: { name: "" } } }
  - name: a RayCluster may name it
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        headGroupSpec: { headService: { metadata: { name: ranker-head } } }
fail:
  - name: a name
    cluster:
      headGroupSpec: { headService: { metadata: { name: ranker-head } } }
    findings:
      - at: /headGroupSpec/headService/metadata/name
        message: the head Service is named "ranker-head", which a RayService does not allow
    fixed:
      headGroupSpec: { headService: { metadata: {} } }
  - name: a service made from a RayCluster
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
            headService: { metadata: { name: ranker-head, labels: { team: ml } } }
            template:
              spec:
                containers:
                  - name: head
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/rayClusterConfig/headGroupSpec/headService/metadata/name
        message: the head Service is named "ranker-head", which a RayService does not allow
    fixed:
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
            headService: { metadata: { labels: { team: ml } } }
            template:
              spec:
                containers:
                  - name: head
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 4Gi } }
