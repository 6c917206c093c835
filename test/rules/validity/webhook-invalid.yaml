pass:
  - name: a name of three parts
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata: { name: labels }
      webhooks:
        - name: labels.example.com
          admissionReviewVersions: [v1]
          sideEffects: None
          clientConfig: { service: { name: labels, namespace: shop } }
fail:
  - name: a name of one part
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata: { name: labels }
      webhooks:
        - name: labels
          admissionReviewVersions: [v1]
          sideEffects: None
          clientConfig: { service: { name: labels, namespace: shop } }
    findings:
      - at: /webhooks/0/name
        message: the MutatingWebhookConfiguration sets webhooks[0].name to "labels", which is no domain of three parts
  - name: a URL is never shown
    object:
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata: { name: labels }
      webhooks:
        - name: labels.example.com
          admissionReviewVersions: [v1]
          sideEffects: None
          clientConfig: { url: https://ann:hunter2@example.com }
    findings:
      - at: /webhooks/0/clientConfig/url
        message: the MutatingWebhookConfiguration sets webhooks[0].clientConfig.url, which has a user
