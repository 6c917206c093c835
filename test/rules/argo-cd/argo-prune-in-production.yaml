pass:
  - name: production is not pruned
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop-prod }
      spec: { syncPolicy: { automated: { prune: false } } }
  - name: words that are not production
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: product-api, namespace: non-prod }
      spec: { destination: { namespace: pre-production }, syncPolicy: &prunes { automated: { prune: true } } }
  - name: automation is disabled
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop-prod }
      spec: { syncPolicy: { automated: { prune: true, enabled: false } } }
fail:
  - name: production is pruned
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop.prod }
      spec: { syncPolicy: { automated: { prune: true } } }
    findings:
      - at: /spec/syncPolicy/automated/prune
        message: the Application prunes automatically, and "shop.prod" suggests production
  - name: the destination is production
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      spec: { destination: { namespace: production }, syncPolicy: *prunes }
    findings:
      - at: /spec/syncPolicy/automated/prune
        message: the Application prunes automatically, and "production" suggests production
  - name: the Application's own namespace is production
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop, namespace: prod-eu }
      spec: { syncPolicy: *prunes }
    findings:
      - at: /spec/syncPolicy/automated/prune
        message: the Application prunes automatically, and "prod-eu" suggests production
