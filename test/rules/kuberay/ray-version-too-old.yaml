pass:
  - name: token authentication on 2.52
    cluster:
      rayVersion: 2.52.0
      authOptions: { mode: token }
  - name: Kubernetes tokens on 2.55
    cluster:
      rayVersion: v2.55
      authOptions: { mode: token, enableK8sTokenAuth: true }
  - name: a priority on 2.56
    cluster:
      rayVersion: 2.56.0
      workerGroupSpecs:
        - { groupName: cpu, priority: 1 }
  - name: a nightly of the next major
    cluster:
      rayVersion: 3.0.0.dev0
      authOptions: { mode: token }
  - name: no feature needs a version
    cluster:
      authOptions: { mode: disabled }
      workerGroupSpecs:
        - { groupName: cpu, priority: 0 }
  - name: a number is a fault of type
    cluster:
      rayVersion: 2.6
      authOptions: { mode: token }
fail:
  - name: token authentication on 2.46
    cluster:
      rayVersion: 2.46.0
      authOptions: { mode: token }
    findings:
      - at: /rayVersion
        message: token authentication needs Ray 2.52.0, but rayVersion is "2.46.0"
  - name: versions compare as numbers
    cluster:
      rayVersion: 2.9.3
      authOptions: { mode: token }
    findings:
      - at: /rayVersion
        message: token authentication needs Ray 2.52.0, but rayVersion is "2.9.3"
  - name: no version
    cluster:
      authOptions: { mode: token }
    findings:
      - at: /rayVersion
        message: token authentication needs Ray 2.52.0, but rayVersion is not set
  - name: a word for a version
    cluster:
      rayVersion: nightly
      authOptions: { mode: token }
    findings:
      - at: /rayVersion
        message: token authentication needs Ray 2.52.0, but rayVersion is "nightly", which is no version
  - name: only the newest feature is named
    cluster:
      rayVersion: 2.46.0
      authOptions: { mode: token }
      workerGroupSpecs:
        - { groupName: cpu, priority: 1 }
        - { groupName: gpu, priority: 2 }
    findings:
      - at: /rayVersion
        message: a worker group's priority needs Ray 2.56.0, but rayVersion is "2.46.0"
  - name: a cluster that turns to Kubernetes tokens without upgrading
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.52.0
        authOptions: { mode: token, enableK8sTokenAuth: true }
        headGroupSpec:
          rayStartParams: { dashboard-host: 0.0.0.0 }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.52.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/rayVersion
        message: enableK8sTokenAuth needs Ray 2.55.0, but rayVersion is "2.52.0"
