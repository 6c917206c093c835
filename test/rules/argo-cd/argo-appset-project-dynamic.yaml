pass:
  - name: the project is fixed
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { metadata: { name: "{{.team}}" }, spec: { project: shop } } }
fail:
  - name: a generator picks the project
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { project: "{{.team}}" } } }
    findings:
      - { at: /spec/template/spec/project, message: 'a generator fills in the project "{{.team}}"' }
  - name: no project
    object: { apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: { template: { spec: {} } } }
    findings:
      - { at: /spec/template/spec/project, message: the template names no project }
