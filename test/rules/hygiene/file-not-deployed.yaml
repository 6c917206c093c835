pass:
  - name: the kustomization lists the file
    delivery: {}
    object: &account { apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }
  - name: nothing deploys it, but no kustomization has it in its folder
    delivery: { isUndeployed: true }
    object: *account
fail:
  - name: the kustomization does not list the file
    delivery: { unusedBy: apps/web/kustomization.yaml }
    object: *account
    findings:
      - { at: /kind, message: 'this file is not deployed, since "apps/web/kustomization.yaml" does not use it' }
  - name: a patch that is commented out
    delivery: { unusedBy: kustomization.yaml }
    object: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } }
    findings: [{ at: /kind, message: 'this file is not deployed, since "kustomization.yaml" does not use it' }]
