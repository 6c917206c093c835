pass:
  - name: the Service has the label
    object: &monitor
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: web, namespace: shop }
      spec: { selector: &selector { matchLabels: { app: web } } }
    others:
      - &service { apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop, labels: { app: web } } }
  - name: one of the listed namespaces has it
    object: { <<: *monitor, spec: { selector: *selector, namespaceSelector: { matchNames: [wiki, blog] } } }
    others: [&inBlog { <<: *service, metadata: { name: web, namespace: blog, labels: { app: web } } }]
  - name: any namespace
    object: { <<: *monitor, spec: { selector: *selector, namespaceSelector: { any: true } } }
    others: [*inBlog]
  - name: an expression matches
    object: { <<: *monitor, spec: { selector: { matchExpressions: [{ key: app, operator: Exists }] } } }
    others: [*service]
  - name: an empty selector
    object: { <<: *monitor, spec: { selector: {} } }
  - name: the cluster's own Services are in no file
    object: { <<: *monitor, spec: { selector: *selector, namespaceSelector: { matchNames: [kube-system] } } }
  - name: nor is the API server's
    object: { <<: *monitor, spec: { selector: { matchLabels: { component: apiserver } } } }
  - name: the selector names a custom resource
    filesOnly: true
    object: *monitor
    others: [{ apiVersion: example.com/v1, kind: Server, metadata: { name: web } }]
  - name: KubeRay labels its Services
    filesOnly: true
    object: { <<: *monitor, spec: { selector: { matchLabels: { ray.io/node-type: head } } } }
    others: [{ apiVersion: ray.io/v1, kind: RayCluster, metadata: { name: train } }]
fail:
  - name: only the Service's selector has the label
    object: *monitor
    others:
      [{ apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop }, spec: { selector: { app: web } } }]
    findings: &nothing
      - { at: /spec/selector, message: the ServiceMonitor's selector matches no Service that was found }
  - name: it looks in its own namespace by default
    object: *monitor
    others: [*inBlog]
    findings: *nothing
  - name: a list of namespaces replaces its own
    object: { <<: *monitor, spec: { selector: *selector, namespaceSelector: { matchNames: [blog] } } }
    others: [*service]
    findings: *nothing
