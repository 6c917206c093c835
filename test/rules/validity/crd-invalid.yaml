pass:
  - name: a rule about a bounded list
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: pools.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: pools, kind: Pool }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  tags:
                    type: array
                    maxItems: 16
                    items: { type: string, maxLength: 63 }
                    x-kubernetes-validations: [{ rule: "self.all(t, t.matches('^[a-z]+$'))" }]
  - name: a patch
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: pools.example.com }
      spec: { conversion: { strategy: Webhook } }
fail:
  - name: a rule about an unbounded list
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: pools.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: pools, kind: Pool }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  tags:
                    type: array
                    items: { type: string }
                    x-kubernetes-validations: [{ rule: "self.all(t, t.matches('^[a-z]+$'))" }]
    findings:
      - at: /spec/versions/0/schema/openAPIV3Schema/properties/tags/x-kubernetes-validations/0/rule
        message: the CustomResourceDefinition sets spec.versions[0].schema.openAPIV3Schema.properties.tags.x-kubernetes-validations[0].rule, which may cost more than the server allows
  - name: a default of another type
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: pools.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: pools, kind: Pool }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties: { size: { type: integer, default: large } }
    findings:
      - at: /spec/versions/0/schema/openAPIV3Schema/properties/size/default
        message: spec.versions[0].schema.openAPIV3Schema.properties.size.default must be a whole number, not a string
  - name: a format that the server ignores
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: pools.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: pools, kind: Pool }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties: { home: { type: string, format: url } }
    findings:
      - at: /spec/versions/0/schema/openAPIV3Schema/properties/home/format
        message: the CustomResourceDefinition sets spec.versions[0].schema.openAPIV3Schema.properties.home.format to "url", which the server ignores
        severity: warning
