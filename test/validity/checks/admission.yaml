- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    webhooks:
      - &webhook
        name: a.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig: { service: { name: a, namespace: a } }
        rules: [&rule { operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [things] }]
  at: webhooks.0
  rejected:
    - { name: example.com }
    - { name: A.example.com }
    - { sideEffects: Some }
    - { timeoutSeconds: 31 }
    - { timeoutSeconds: 0 }
    - { admissionReviewVersions: [v2] }
    - { admissionReviewVersions: [v1, v1] }
    - { admissionReviewVersions: [v1, "1"] }
    - { clientConfig: { service: null } }
    - { clientConfig: { url: "https://a.example" } }
    - { clientConfig: { service: null, url: "http://a.example" } }
    - { clientConfig: { service: null, url: "https://" } }
    - { clientConfig: { service: null, url: "https://a:b@a.example" } }
    - { clientConfig: { service: null, url: "https://a.example?a=b" } }
    - { clientConfig: { service: null, url: "https://a.example/#a" } }
    - { clientConfig: { service: null, url: "https://a.example:a" } }
    - { clientConfig: { service: { port: 0 } } }
    - { clientConfig: { service: { path: validate } } }
    - { clientConfig: { service: { path: /a//b } } }
    - { clientConfig: { service: { path: /validate_Pods } } }
    - { namespaceSelector: { matchExpressions: [{ key: a, operator: In }] } }
    - { objectSelector: { matchLabels: { a: "a b" } } }
    - { rules: [{ <<: *rule, operations: [] }] }
    - { rules: [{ <<: *rule, operations: ["*", CREATE] }] }
    - { rules: [{ <<: *rule, apiGroups: [] }] }
    - { rules: [{ <<: *rule, apiGroups: ["*", ""] }] }
    - { rules: [{ <<: *rule, apiVersions: [""] }] }
    - { rules: [{ <<: *rule, resources: ["*", pods] }] }
    - { rules: [{ <<: *rule, resources: ["*/*", pods] }] }
    - { rules: [{ <<: *rule, resources: [pods/*, pods/log] }] }
    - { rules: [{ <<: *rule, resources: ["*/scale", things/scale] }] }
    - { matchConditions: [{ name: "a b", expression: "true" }] }
    - { matchConditions: { ×: 2, of: { name: a, expression: "true" } } }
    - { matchConditions: { ×: 65, of: { name: "a#", expression: "true" } } }
    - { matchConditions: [{ name: a, expression: "object.a ==" }] }
    - { matchConditions: [{ name: a, expression: "'a'" }] }
    - { matchConditions: [{ name: a, expression: "params.a == 1" }] }
  accepted:
    - { clientConfig: { service: null, url: "https://[::1]:8443/A_b?" } }
    - { clientConfig: { service: { path: /a.b/c/ } }, admissionReviewVersions: [v2, v1beta1] }
    - { rules: [{ <<: *rule, apiGroups: [""], resources: [pods, "*", pods/log, pods/*] }] }
    - {
        matchConditions:
          [
            {
              name: a,
              expression: "!authorizer.group('').resource('pods').check('get').allowed() && !('a' in request.userInfo.groups)",
            },
          ],
      }

- object: { apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration }
  rejected: [{ webhooks: [*webhook, *webhook] }]
  accepted: [{ webhooks: [*webhook], metadata: { finalizers: [a] } }]

- object: &policy
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    spec: { matchConstraints: { resourceRules: [*rule] }, validations: [{ expression: "true" }] }
  at: spec
  rejected:
    - { matchConstraints: null }
    - { matchConstraints: { resourceRules: [] } }
    - { matchConstraints: { excludeResourceRules: [{ <<: *rule, resourceNames: [a, a] }] } }
    - { matchConstraints: { resourceRules: [{ <<: *rule, resourceNames: [a/b] }] } }
    - { validations: null }
    - { paramKind: { kind: A } }
    - { paramKind: { apiVersion: a/b/c, kind: A } }
    - { paramKind: { apiVersion: v1, kind: A_b } }
    - { variables: [{ name: a-b, expression: "1" }] }
    - { variables: [{ name: namespace, expression: "1" }] }
    - { variables: [{ name: a, expression: variables.b }, { name: b, expression: "1" }] }
    - { variables: [{ name: a, expression: "1" }], matchConditions: [{ name: a, expression: variables.a == 1 }] }
    - { auditAnnotations: [{ key: "a b", valueExpression: "'a'" }] }
    - { auditAnnotations: [{ key: a, valueExpression: "1" }] }
    - { auditAnnotations: [{ key: a, valueExpression: "'a×5120'" }] }
    - { auditAnnotations: { ×: 2, of: { key: a, valueExpression: "'a'" } } }
    - { auditAnnotations: { ×: 21, of: { key: "a#", valueExpression: "'a'" } } }
  accepted:
    - {
        validations: null,
        auditAnnotations: [{ key: a, valueExpression: "null" }, { key: b, valueExpression: "'a' + string(object.a)" }],
      }
    - {
        paramKind: { apiVersion: v1, kind: ConfigMap },
        variables: [{ name: a, expression: params.data }],
        validations: [{ expression: "variables.a.b == 'c'" }],
      }

- object: *policy
  at: spec.validations.0
  rejected:
    - { expression: " " }
    - { expression: object.spec.enabled }
    - { expression: "object.?spec.?a.orValue(false)" }
    - { expression: "object.a = 1" }
    - { expression: "self.a == 1" }
    - { expression: "params.a == 1" }
    - { expression: "variables.a == 1" }
    - { expression: "request.user == 'a'" }
    - { expression: "object.a.startswith('a')" }
    - { expression: "object.a in ['a', 1]" }
    - { expression: "object.a.matches('(')" }
    - { message: "a\nb" }
    - { message: " " }
    - { messageExpression: "1" }
    - { messageExpression: object.metadata.name }
    - { messageExpression: "authorizer.path('/').check('get').reason()" }
    - { reason: Unauthorized }
  accepted:
    - { expression: "object.spec.containers.all(c, has(c.image) && !c.image.endsWith(':latest'))", message: "a\n" }
    - { expression: "object.?spec.?a.orValue(false) == true", messageExpression: "'%s %d'.format([object.a, 1])" }
    - { expression: "object.a ? true : false" }
    - { expression: "oldObject == null || namespaceObject.metadata.labels['a'] == request.operation" }
    - { expression: "[?object.?a].size() > 0 && {?'a': object.?a}.size() > 0" }
    - { expression: "// why\nobject.a > .5" }

- object:
    {
      apiVersion: admissionregistration.k8s.io/v1,
      kind: ValidatingAdmissionPolicyBinding,
      spec: { policyName: a, validationActions: [Deny] },
    }
  at: spec
  rejected:
    - { policyName: null }
    - { policyName: A }
    - { validationActions: [] }
    - { validationActions: [Deny, Warn] }
    - { validationActions: [Deny, Deny] }
    - { paramRef: { name: a } }
    - { paramRef: { parameterNotFoundAction: Deny } }
    - { paramRef: { name: a, selector: {}, parameterNotFoundAction: Deny } }
    - { matchResources: { objectSelector: { matchLabels: { "a b": a } } } }
  accepted:
    - {
        validationActions: [Deny, Audit],
        paramRef: { selector: {}, parameterNotFoundAction: Allow },
        matchResources: {},
      }

- object:
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: { name: v1.example.com }
    spec: { group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1 }
  rejected:
    - { spec: { groupPriorityMinimum: 20001 } }
    - { spec: { versionPriority: 0 } }
    - { spec: { caBundle: YQ== } }
    - { spec: { insecureSkipTLSVerify: true } }
    - { spec: { service: { name: a, namespace: a }, caBundle: YQ==, insecureSkipTLSVerify: true } }
    - { metadata: { name: v2. }, spec: { group: null, version: v2 } }
    - { metadata: { name: 1.example.com }, spec: { version: "1" } }
  accepted:
    - { spec: { service: { name: a, namespace: a }, insecureSkipTLSVerify: true }, metadata: { finalizers: [a] } }
