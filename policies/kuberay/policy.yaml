description: Faults in RayCluster, RayJob, RayService and RayCronJob that their schemas let through.
rules: [kuberay]
apiGroups: [ray.io]
