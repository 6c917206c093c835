pass:
  - name: a short name
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics }
  - name: the longest name of a RayCluster
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: nightly-ranking-model-training-for-the-european-markx }
  - name: the longest name of a RayJob
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: nightly-ranking-model-training-for-the-europeax }
  - name: the longest name of a RayService
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: nightly-ranking-model-training-for-the-europeax }
  - name: the longest name of a RayCronJob
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: nightly-ranking-model-training-for-x }
  - name: only the length of a RayCronJob's name is checked
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: 3am.report }
  - name: a prefix may end in a hyphen
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { generateName: train- }
fail:
  - name: a dot
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: ray-2.52 }
    findings:
      - at: /metadata/name
        message: name "ray-2.52" is not the DNS label that KubeRay requires
  - name: a leading digit
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: 7b-chat }
    findings:
      - at: /metadata/name
        message: name "7b-chat" is not the DNS label that KubeRay requires
  - name: a trailing hyphen
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train- }
    findings:
      - at: /metadata/name
        message: name "train-" is not the DNS label that KubeRay requires
  - name: one too many for a RayCluster
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: nightly-ranking-model-training-for-the-european-markex }
    findings:
      - at: /metadata/name
        message: the name has 54 characters, and a RayCluster may have 53
  - name: one too many for a RayService
    object:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: { name: nightly-ranking-model-training-for-the-europeanx }
    findings:
      - at: /metadata/name
        message: the name has 48 characters, and a RayService may have 47
  - name: one too many for a RayCronJob
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: nightly-ranking-model-training-for-tx }
    findings:
      - at: /metadata/name
        message: the name has 37 characters, and a RayCronJob may have 36
  - name: a prefix that leaves no room for the suffix
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { generateName: nightly-ranking-model-training-for-the-eurx }
    findings:
      - at: /metadata/generateName
        message: the generated name has 48 characters, and a RayJob may have 47
  - name: a training job with a descriptive name
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: nightly-ranking-model-training-for-europe-west-1, namespace: ml }
      spec:
        entrypoint: python train.py --epochs 10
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
      - at: /metadata/name
        message: the name has 48 characters, and a RayJob may have 47
