pass:
  - name: the project allows the object's namespace too
    delivery: &deployed { application: { project: shop, destination: { name: in-cluster, namespace: shop } } }
    object: &settings { apiVersion: v1, kind: ConfigMap, metadata: { name: web, namespace: shop-jobs } }
    others: &projects
      - apiVersion: argoproj.io/v1alpha1
        kind: AppProject
        metadata: { name: shop, namespace: argocd }
        spec: { destinations: [{ name: in-cluster, namespace: shop* }] }
  - name: the destination's own namespace is another rule's
    delivery: { application: { project: shop, destination: { name: in-cluster, namespace: kube-system } } }
    object: &stray { <<: *settings, metadata: { name: web, namespace: kube-system } }
    others: *projects
  - name: no Application deploys it
    object: *stray
    others: *projects
fail:
  - name: an Application of the project deploys it, with the destination shop
    delivery: *deployed
    object: *stray
    others: *projects
    findings:
      - { at: /metadata/namespace, message: the project "shop" does not allow the namespace "kube-system" }
