pass:
  - name: retries on a cluster of its own
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        backoffLimit: 2
        rayClusterSpec: { rayVersion: 2.52.0 }
  - name: a selector with the defaults filled in
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: { ray.io/cluster: shared }
        backoffLimit: 0
        suspend: false
        submissionMode: K8sJobMode
  - name: an empty selector is none
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: {}
        suspend: true
  - name: interactive without retries
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: InteractiveMode
        backoffLimit: 0
  - name: a sidecar in a head that never restarts
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: SidecarMode
        rayClusterSpec:
          headGroupSpec: { template: { spec: { restartPolicy: Never } } }
  - name: the RayCronJob itself may be suspended
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        suspend: true
        jobTemplate:
          clusterSelector: { ray.io/cluster: shared }
fail:
  - name: retries on an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        clusterSelector: { ray.io/cluster: shared }
        backoffLimit: 2
    findings:
      - at: /spec/backoffLimit
        message: "backoffLimit: 2 cannot be used with clusterSelector"
  - name: suspension and a sidecar on an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        jobTemplate:
          clusterSelector: { ray.io/cluster: shared }
          suspend: true
          submissionMode: SidecarMode
    findings:
      - at: /spec/jobTemplate/suspend
        message: "suspend: true cannot be used with clusterSelector"
      - at: /spec/jobTemplate/submissionMode
        message: "submissionMode: SidecarMode cannot be used with clusterSelector"
  - name: interactive with retries
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: InteractiveMode
        backoffLimit: 1
    findings:
      - at: /spec/backoffLimit
        message: "backoffLimit: 1 cannot be used with InteractiveMode"
  - name: a sidecar with a submitter pod
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: SidecarMode
        submitterPodTemplate: {}
    findings:
      - at: /spec/submitterPodTemplate
        message: submitterPodTemplate cannot be used with SidecarMode
  - name: a sidecar in a head that restarts
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: SidecarMode
        rayClusterSpec:
          headGroupSpec: { template: { spec: { restartPolicy: OnFailure } } }
    findings:
      - at: /spec/rayClusterSpec/headGroupSpec/template/spec/restartPolicy
        message: the head group has restartPolicy "OnFailure", which SidecarMode does not allow
    fixed:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        submissionMode: SidecarMode
        rayClusterSpec:
          headGroupSpec: { template: { spec: { restartPolicy: Never } } }
  - name: a job moved to SidecarMode that kept its submitter's retries
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train, namespace: ml }
      spec:
        entrypoint: python train.py --epochs 10
        submissionMode: SidecarMode
        submitterConfig: { backoffLimit: 3 }
        rayClusterSpec:
          rayVersion: 2.52.0
          headGroupSpec:
            rayStartParams: { dashboard-host: 0.0.0.0 }
            template:
              spec:
                containers:
                  - name: head
                    image: rayproject/ray:2.52.0-py311
                    resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/submitterConfig
        message: submitterConfig cannot be used with SidecarMode
