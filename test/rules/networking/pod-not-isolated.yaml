pass:
  - name: a policy denies everything
    object: &web
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop, labels: { app: web } }
      spec: { containers: [{ name: app }] }
    others:
      - &policy
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: deny, namespace: shop }
        spec: { podSelector: {}, policyTypes: &both [Ingress, Egress] }
  - name: an absent selector is an empty one
    pod: { containers: [{ name: app }] }
    others: [{ <<: *policy, metadata: { name: deny }, spec: { policyTypes: *both } }]
  - name: egress rules imply both types
    object: *web
    others: [{ <<: *policy, spec: { podSelector: { matchLabels: { app: web } }, egress: [{}] } }]
  - name: a policy for each direction
    object: *web
    others:
      - &incoming { <<: *policy, spec: { podSelector: {}, egress: [] } }
      - &outgoing { <<: *policy, metadata: { name: out }, spec: { podSelector: {}, policyTypes: [Egress] } }
  - name: policies do not hold on the host's network
    pod: { hostNetwork: true }
  - name: a Job's pods are labelled with its name
    object: { apiVersion: batch/v1, kind: Job, metadata: { name: train }, spec: { template: { spec: {} } } }
    others: [&forJob { <<: *policy, spec: { podSelector: { matchLabels: { job-name: train } }, policyTypes: *both } }]
  - name: Cilium has policies of its own
    filesOnly: true
    object: *web
    others: [{ apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, metadata: { name: web, namespace: shop } }]
fail:
  - name: no policy selects the pod
    object: *web
    findings: &open
      - &in { at: /metadata/labels, message: the pod has no NetworkPolicy for incoming traffic }
      - &out { at: /metadata/labels, message: the pod has no NetworkPolicy for outgoing traffic }
  - name: without types or egress rules a policy is for ingress
    object: *web
    others: [*incoming]
    findings: [*out]
  - name: a policy for egress only
    object: *web
    others: [*outgoing]
    findings: [*in]
  - name: the policy is in another namespace
    object: *web
    others: [{ <<: *policy, metadata: { name: deny, namespace: blog } }]
    findings: *open
  - name: an expression leaves the pod out
    object: *web
    others:
      - <<: *policy
        spec: { podSelector: { matchExpressions: [{ key: app, operator: NotIn, values: [web] }] }, policyTypes: *both }
    findings: *open
  - name: the policy is for a Job
    object: *web
    others: [*forJob]
    findings: *open
  - name: a pod without labels
    pod: { containers: [{ name: app }] }
    findings: [{ <<: *in, at: "" }, { <<: *out, at: "" }]
