pass:
  - name: the version is given
    cluster:
      rayVersion: 2.52.0
      headGroupSpec: &head
        template: { spec: { containers: [{ name: ray, image: "rayproject/ray:2.52.0" }] } }
  - name: a job on an existing cluster has no cluster spec
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train }
      spec: { clusterSelector: { ray.io/cluster: shared } }
  - name: another group's RayCluster
    object: { apiVersion: example.com/v1, kind: RayCluster, metadata: { name: other }, spec: { size: 1 } }
fail:
  - name: the version is absent
    cluster: { headGroupSpec: *head }
    findings: &missing [{ at: /rayVersion, message: the Ray cluster has no rayVersion }]
  - name: the version is empty
    cluster: { rayVersion: "", headGroupSpec: *head }
    findings: *missing
  - name: the version is null, and there is no head
    cluster: { rayVersion: null }
    findings: *missing
