pass:
  - name: rules alone
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          deletionRules:
            - { policy: DeleteCluster, condition: { jobStatus: SUCCEEDED } }
  - name: both outcomes, with shutdown
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteCluster }
          onFailure: { policy: DeleteWorkers }
        shutdownAfterJobFinishes: true
  - name: a job on an existing cluster deletes itself
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          deletionRules:
            - { policy: DeleteSelf, condition: { jobStatus: SUCCEEDED } }
        clusterSelector: { ray.io/cluster: shared }
  - name: no strategy
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        shutdownAfterJobFinishes: true
fail:
  - name: rules with shutdown
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          deletionRules:
            - { policy: DeleteCluster, condition: { jobStatus: SUCCEEDED } }
        shutdownAfterJobFinishes: true
    findings:
      - at: /spec/shutdownAfterJobFinishes
        message: shutdownAfterJobFinishes cannot be used with deletionRules
  - name: rules with outcomes
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteSelf }
          onFailure: { policy: DeleteNone }
          deletionRules:
            - { policy: DeleteSelf, condition: { jobStatus: SUCCEEDED } }
    findings:
      - at: /spec/deletionStrategy/onSuccess
        message: onSuccess cannot be used with deletionRules
      - at: /spec/deletionStrategy/onFailure
        message: onFailure cannot be used with deletionRules
  - name: one outcome only
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteSelf }
    findings:
      - at: /spec/deletionStrategy
        message: deletionStrategy has neither deletionRules nor both onSuccess and onFailure
  - name: an empty list of rules
    object:
      apiVersion: ray.io/v1
      kind: RayCronJob
      metadata: { name: example }
      spec:
        jobTemplate:
          deletionStrategy: { deletionRules: [] }
    findings:
      - at: /spec/jobTemplate/deletionStrategy
        message: deletionStrategy has neither deletionRules nor both onSuccess and onFailure
  - name: an outcome without a policy
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteSelf }
          onFailure: {}
    findings:
      - at: /spec/deletionStrategy/onFailure/policy
        message: onFailure has no policy
  - name: keeping what shutdown deletes
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteCluster }
          onFailure: { policy: DeleteNone }
        shutdownAfterJobFinishes: true
    findings:
      - at: /spec/deletionStrategy/onFailure/policy
        message: the policy DeleteNone cannot be used with shutdownAfterJobFinishes
  - name: deleting from an existing cluster
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: example }
      spec:
        deletionStrategy:
          onSuccess: { policy: DeleteCluster }
          onFailure: { policy: DeleteWorkers }
        clusterSelector: { ray.io/cluster: shared }
    findings:
      - at: /spec/deletionStrategy/onSuccess/policy
        message: the policy DeleteCluster cannot be used with clusterSelector
      - at: /spec/deletionStrategy/onFailure/policy
        message: the policy DeleteWorkers cannot be used with clusterSelector
  - name: an autoscaling job that deletes its workers first
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train, namespace: ml }
      spec:
        entrypoint: python train.py --epochs 10
        deletionStrategy:
          deletionRules:
            - { policy: DeleteWorkers, condition: { jobStatus: SUCCEEDED } }
            - { policy: DeleteCluster, condition: { jobStatus: SUCCEEDED } }
        rayClusterSpec:
          rayVersion: 2.52.0
          enableInTreeAutoscaling: true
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
    findings:
      - at: /spec/deletionStrategy/deletionRules/0/policy
        message: the policy DeleteWorkers cannot be used with autoscaling
