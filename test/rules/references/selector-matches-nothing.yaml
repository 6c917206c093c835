pass:
  - name: the budget selects a workload
    object: &budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web, namespace: shop }
      spec: { maxUnavailable: 1, selector: { matchLabels: { app: web } } }
    others:
      - &web
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec: { template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app }] } } }
  - name: empty selectors are for pods to come
    object: &policy
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web, namespace: shop }
      spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }, { ipBlock: { cidr: 10.0.0.0/8 } }] }] }
  - name: a budget without a selector
    object: { <<: *budget, spec: { maxUnavailable: 1 } }
  - name: a peer in other namespaces
    object:
      <<: *policy
      spec: { ingress: [{ from: [{ namespaceSelector: {}, podSelector: &db { matchLabels: { app: db } } }] }] }
  - name: an expression matches
    object:
      { <<: *policy, spec: { podSelector: { matchExpressions: [{ key: app, operator: In, values: [db, web] }] } } }
    others: [*web]
  - name: a label that the controller adds
    object: { <<: *policy, spec: { podSelector: { matchExpressions: [{ key: job-name, operator: Exists }] } } }
    others: [{ <<: *web, apiVersion: batch/v1, kind: Job }]
  - name: a malformed selector
    object: { <<: *budget, spec: { selector: { matchExpressions: [{ key: app, operator: Equals }] } } }
  - name: the selector names a custom resource
    filesOnly: true
    object: *budget
    others: [{ apiVersion: example.com/v1, kind: Server, metadata: { name: web, namespace: shop } }]
  - name: the cluster's own pods are in no file
    object: { <<: *budget, metadata: { name: dns, namespace: kube-system } }
fail:
  - name: the budget selects nothing
    object: *budget
    findings: &budgetFinding
      - { at: /spec/selector, message: the budget's selector matches no pod that was found }
  - name: the pods are in another namespace
    object: *budget
    others: [{ <<: *web, metadata: { name: web, namespace: blog } }]
    findings: *budgetFinding
  - name: an unrelated custom resource
    object: *budget
    others: [{ apiVersion: example.com/v1, kind: Database, metadata: { name: db, namespace: shop } }]
    findings: *budgetFinding
  - name: an expression leaves every pod out
    object: { <<: *policy, spec: { podSelector: { matchExpressions: [{ key: app, operator: DoesNotExist }] } } }
    others: [*web]
    findings: [{ at: /spec/podSelector, message: the policy's podSelector matches no pod that was found }]
  - name: peers in both directions
    object:
      <<: *policy
      spec: { ingress: [{ from: [{ podSelector: *db }] }], egress: [{ to: [{ podSelector: *db }] }] }
    others: [*web]
    findings:
      - { at: /spec/ingress/0/from/0/podSelector, message: &peer the peer's podSelector matches no pod that was found }
      - { at: /spec/egress/0/to/0/podSelector, message: *peer }
