pass:
  - name: within the bounds
    parameters: { max: { memory: 4Gi } }
    pod:
      containers:
        - name: app
          resources: { limits: { memory: 2Gi } }
  - name: on the bounds, in other units
    parameters: { min: { cpu: 100m }, max: { memory: 4Gi } }
    pod:
      containers:
        - name: app
          resources: { requests: { cpu: 0.1 }, limits: { memory: 4096Mi } }
  - name: unset or unparsable values
    parameters: { min: { cpu: 1 }, max: { memory: 4Gi }, maxLimitRequestRatio: { memory: 2 } }
    pod:
      containers:
        - name: app
          resources: { requests: { memory: 9GB } }
  - name: exactly the ratio, which floats would miss
    parameters: { maxLimitRequestRatio: { cpu: 3 } }
    pod:
      containers:
        - name: app
          resources: { requests: { cpu: 0.7 }, limits: { cpu: 2.1 } }
  - name: a limit alone is its own request
    parameters: { maxLimitRequestRatio: { cpu: 1 } }
    pod:
      containers:
        - name: app
          resources: { limits: { cpu: 2 } }
fail:
  - name: a limit above the maximum
    parameters: { max: { memory: 4Gi } }
    pod:
      containers:
        - name: app
          resources: { limits: { memory: 8Gi } }
    findings:
      - at: /containers/0/resources/limits/memory
        message: container "app" sets limits.memory to 8Gi, above the maximum of 4Gi
  - name: one finding still, once the request is filled in
    parameters: { max: { memory: 4Gi } }
    pod:
      containers:
        - name: app
          resources: { requests: { memory: 8Gi }, limits: { memory: 8Gi } }
    findings:
      - at: /containers/0/resources/limits/memory
        message: container "app" sets limits.memory to 8Gi, above the maximum of 4Gi
  - name: a request below the minimum
    parameters: { min: { cpu: 10m } }
    pod:
      containers:
        - name: app
          resources: { requests: { cpu: 5m }, limits: { cpu: 1 } }
    findings:
      - at: /containers/0/resources/requests/cpu
        message: container "app" sets requests.cpu to 5m, below the minimum of 10m
  - name: one byte too many, beyond what a float holds
    parameters: { max: { memory: 1Ei } }
    pod:
      containers:
        - name: app
          resources: { requests: { memory: "1152921504606846977" } }
    findings:
      - at: /containers/0/resources/requests/memory
        message: container "app" sets requests.memory to 1152921504606846977, above the maximum of 1Ei
  - name: an extended resource
    parameters: { max: { nvidia.com/gpu: 2 } }
    pod:
      containers:
        - name: app
          resources: { limits: { nvidia.com/gpu: 8 } }
    findings:
      - at: /containers/0/resources/limits/nvidia.com~1gpu
        message: container "app" sets limits.nvidia.com/gpu to 8, above the maximum of 2
  - name: just above the ratio
    parameters: { maxLimitRequestRatio: { memory: 1.5 } }
    pod:
      containers:
        - name: app
          resources: { requests: { memory: 1Gi }, limits: { memory: 1537Mi } }
    findings:
      - at: /containers/0/resources/limits/memory
        message: container "app" sets limits.memory to 1537Mi, more than 1.5 times its request of 1Gi
