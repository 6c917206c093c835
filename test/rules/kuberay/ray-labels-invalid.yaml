pass:
  - name: valid labels
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, labels: { ray.io/market-type: spot } }
  - name: empty, longest and mixed values
    cluster:
      headGroupSpec:
        labels:
          empty: ""
          My_key.1: A-b_c.9
          long: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
fail:
  - name: labels as a start parameter
    cluster:
      workerGroupSpecs:
        - { groupName: cpu, rayStartParams: { labels: zone=a } }
    findings:
      - at: /workerGroupSpecs/0/rayStartParams/labels
        message: worker group "cpu" sets rayStartParams.labels
  - name: even an empty one
    cluster:
      headGroupSpec: { rayStartParams: { labels: "" } }
    findings:
      - at: /headGroupSpec/rayStartParams/labels
        message: the head group sets rayStartParams.labels
  - name: invalid keys
    cluster:
      headGroupSpec:
        labels: { "-a": x, "a b": x, "/a": x, "A.io/a": x, "a..io/a": x, "a/b/c": x, "a.io/": x }
    findings:
      - at: /headGroupSpec/labels/-a
        message: the head group has the invalid label key "-a"
      - at: /headGroupSpec/labels/a b
        message: the head group has the invalid label key "a b"
      - at: /headGroupSpec/labels/~1a
        message: the head group has the invalid label key "/a"
      - at: /headGroupSpec/labels/A.io~1a
        message: the head group has the invalid label key "A.io/a"
      - at: /headGroupSpec/labels/a..io~1a
        message: the head group has the invalid label key "a..io/a"
      - at: /headGroupSpec/labels/a~1b~1c
        message: the head group has the invalid label key "a/b/c"
      - at: /headGroupSpec/labels/a.io~1
        message: the head group has the invalid label key "a.io/"
  - name: a value that is too long
    cluster:
      headGroupSpec:
        labels: { a: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }
    findings:
      - at: /headGroupSpec/labels/a
        message: the head group gives the label "a" the invalid value "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
  - name: a cluster that labels its workers with a product name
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
          - groupName: gpu
            labels: { accelerator: NVIDIA A100 }
            template:
              spec:
                containers:
                  - name: worker
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 8Gi } }
    findings:
      - at: /spec/workerGroupSpecs/0/labels/accelerator
        message: worker group "gpu" gives the label "accelerator" the invalid value "NVIDIA A100"
