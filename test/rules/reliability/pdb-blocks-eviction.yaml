pass:
  - name: one pod may be away
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1 } }
  - name: a small percentage rounds up
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 1% } }
  - name: a hundred pods are not all of them
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 100 } }
  - name: a replica to spare
    object: &keepsTwo
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: web, namespace: shop }
      spec: { minAvailable: 2, selector: &selector { matchLabels: { app: web } } }
    others:
      - &three
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec: { replicas: 3, template: &template { metadata: { labels: { app: web } }, spec: {} } }
  - name: the replicas of several workloads add up
    object: *keepsTwo
    others:
      - &two { <<: *three, spec: { replicas: 2, template: *template } }
      - &one { <<: *three, metadata: { name: canary }, spec: { template: *template } }
  - name: scaled to zero
    object: *keepsTwo
    others: [{ <<: *three, spec: { replicas: 0, template: *template } }]
  - name: two thirds of three
    object: { <<: *keepsTwo, spec: { minAvailable: 66%, selector: *selector } }
    others: [*three]
  - name: an autoscaler keeps more
    object: *keepsTwo
    others:
      - *two
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec: { minReplicas: 3, scaleTargetRef: &target { apiVersion: apps/v1, kind: Deployment, name: web } }
  - name: so does KEDA
    filesOnly: true
    object: *keepsTwo
    others:
      [
        *two,
        { apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: { minReplicaCount: 3, scaleTargetRef: *target } },
      ]
  - name: autoscalers that disagree
    object: *keepsTwo
    others:
      [
        *two,
        &keepsFew { <<: *autoscaler, metadata: { name: few }, spec: { minReplicas: 2, scaleTargetRef: *target } },
        *autoscaler,
      ]
  - name: an autoscaler may exist elsewhere
    settings: { elsewhere: [{ kinds: [HorizontalPodAutoscaler] }] }
    object: *keepsTwo
    others: [*two]
  - name: a DaemonSet's count is unknown
    object: *keepsTwo
    others: [*two, { <<: *one, kind: DaemonSet }]
  - name: an absent selector selects nothing
    object: { <<: *keepsTwo, spec: { minAvailable: 2 } }
    others: [*two]
fail:
  - name: no pod may be away
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 0 } }
    findings:
      - { at: /spec/maxUnavailable, message: "maxUnavailable is 0, so no pod may ever be evicted" }
  - name: zero per cent
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { maxUnavailable: 0% } }
    findings:
      - { at: /spec/maxUnavailable, message: "maxUnavailable is 0%, so no pod may ever be evicted" }
  - name: every pod must stay
    object: { apiVersion: policy/v1, kind: PodDisruptionBudget, spec: { minAvailable: 100% } }
    findings:
      - { at: /spec/minAvailable, message: "minAvailable is 100%, so no pod may ever be evicted" }
  - name: as many must stay as there are
    object: *keepsTwo
    others: [*two, { <<: *three, metadata: { name: web, namespace: blog } }]
    findings: &ofTwo
      - {
          at: /spec/minAvailable,
          message: "minAvailable is 2, which does not allow evicting any of the 2 selected pods",
        }
  - name: a percentage rounds up
    object: { <<: *keepsTwo, spec: { minAvailable: 67%, selector: *selector } }
    others: [*three]
    findings:
      - {
          at: /spec/minAvailable,
          message: "minAvailable is 67%, which does not allow evicting any of the 3 selected pods",
        }
  - name: an empty selector, and unset replicas
    object: { <<: *keepsTwo, spec: { minAvailable: 1, selector: {} } }
    others: [*one]
    findings:
      - { at: /spec/minAvailable, message: "minAvailable is 1, which does not allow evicting the only selected pod" }
  - name: a template that has only its labels
    object: *keepsTwo
    others: [{ <<: *two, spec: { replicas: 2, template: { metadata: { labels: { app: web } } } } }]
    findings: *ofTwo
  - name: an autoscaler's minimum overrides replicas
    object: *keepsTwo
    others: [*three, *keepsFew]
    findings: *ofTwo
  - name: what a Deployment has made is not counted again
    object: *keepsTwo
    others:
      - *two
      - { <<: *two, kind: ReplicaSet, metadata: { name: web-1, ownerReferences: [{ kind: Deployment, name: web }] } }
      - apiVersion: v1
        kind: Pod
        metadata: { name: web-1-a, labels: { app: web }, ownerReferences: [{ kind: ReplicaSet, name: web-1 }] }
        spec: {}
    findings: *ofTwo
