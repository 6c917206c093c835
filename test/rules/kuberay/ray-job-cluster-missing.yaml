pass:
  - name: an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: { ray.io/cluster: shared }
  - name: a cluster of its own, and an empty selector
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: {}
        rayClusterSpec: { rayVersion: 2.52.0 }
  - name: a selector of the wrong type
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: shared
fail:
  - name: neither
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        entrypoint: python train.py
    findings:
      - at: /spec/rayClusterSpec
        message: the job has neither rayClusterSpec nor clusterSelector
  - name: an empty selector in a RayCronJob
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        jobTemplate:
          clusterSelector: {}
    findings:
      - at: /spec/jobTemplate/rayClusterSpec
        message: the job has neither rayClusterSpec nor clusterSelector
  - name: an empty name, even beside a cluster spec
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: { ray.io/cluster: "" }
        rayClusterSpec: {}
    findings:
      - at: /spec/clusterSelector/ray.io~1cluster
        message: clusterSelector names no cluster
  - name: a job that selects its cluster by label
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: score, namespace: ml }
      spec:
        entrypoint: python score.py --day yesterday
        runtimeEnvYAML: |
          pip: [pandas==2.2.3]
        activeDeadlineSeconds: 3600
        clusterSelector: { team: ml }
    findings:
      - at: /spec/clusterSelector/ray.io~1cluster
        message: clusterSelector names no cluster
