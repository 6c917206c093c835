pass:
  - name: a request for two devices
    object:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata: { name: gpus }
      spec:
        devices:
          requests: [{ name: gpu, exactly: { deviceClassName: gpu, count: 2 } }]
fail:
  - name: a count of all devices
    object:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata: { name: gpus }
      spec:
        devices:
          requests:
            - name: gpu
              exactly: { deviceClassName: gpu, allocationMode: All, count: 2 }
    findings:
      - at: /spec/devices/requests/0/exactly/count
        message: the ResourceClaim sets spec.devices.requests[0].exactly.count to 2, which needs the allocationMode ExactCount
