pass:
  - name: the CRD is in the input
    object: { apiVersion: example.com/v1, kind: Widget, metadata: { name: small } }
    others:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
        spec:
          group: example.com
          names: { kind: Widget, plural: widgets }
          scope: Namespaced
          versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]
  - name: a built-in kind
    object: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
fail:
  - name: a custom resource without its CRD
    object: { apiVersion: example.com/v1, kind: Widget, metadata: { name: small } }
    findings:
      - { at: /kind, message: 'there is no schema for Widget in "example.com/v1"' }
  - name: a patch of the CRD is no schema
    object: { apiVersion: example.com/v1, kind: Widget, metadata: { name: large } }
    others:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
        spec: { conversion: { strategy: None } }
    findings:
      - { at: /kind, message: 'there is no schema for Widget in "example.com/v1"' }
