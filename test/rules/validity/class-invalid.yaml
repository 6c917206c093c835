pass:
  - name: a priority of a million
    object:
      apiVersion: scheduling.k8s.io/v1
      kind: PriorityClass
      metadata: { name: urgent }
      value: 1000000
fail:
  - name: a priority in the system's range
    object:
      apiVersion: scheduling.k8s.io/v1
      kind: PriorityClass
      metadata: { name: urgent }
      value: 2000000000
    findings:
      - at: /value
        message: the PriorityClass sets value to 2000000000, which is above 1000000000
  - name: a controller without a domain
    object:
      apiVersion: networking.k8s.io/v1
      kind: IngressClass
      metadata: { name: web }
      spec: { controller: nginx }
    findings:
      - at: /spec/controller
        message: the IngressClass sets spec.controller to "nginx", which is not a domain with a path
