- object: &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: { name: checks.example.com }
    spec:
      group: example.com
      scope: Namespaced
      names: { plural: checks, kind: Check }
      versions: [&version { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]
  rejected:
    - { metadata: { name: checks.example }, spec: { group: example } }
    - { metadata: { name: checks.a.k8s.io }, spec: { group: a.k8s.io } }
    - {
        metadata: { name: checks.a.k8s.io, annotations: { api-approved.kubernetes.io: "yes" } },
        spec: { group: a.k8s.io },
      }
    - { spec: { names: { singular: Check } } }
    - { spec: { names: { kind: A_b } } }
    - { spec: { names: { listKind: Check } } }
    - { spec: { names: { shortNames: [A] } } }
    - { spec: { names: { categories: [a.b] } } }
    - { spec: { preserveUnknownFields: true } }
    - { spec: { versions: [*version, { <<: *version, name: v2 }] } }
    - { spec: { versions: [*version, { <<: *version, storage: false }] } }
    - { spec: { conversion: { strategy: Webhook } } }
    - { spec: { conversion: { strategy: Webhook, webhook: { clientConfig: { url: "https://a" } } } } }
    - {
        spec:
          {
            conversion:
              { strategy: Webhook, webhook: { clientConfig: { url: "http://a" }, conversionReviewVersions: [v1] } },
          },
      }
    - {
        spec:
          {
            conversion:
              {
                strategy: Webhook,
                webhook: { clientConfig: { service: { name: a } }, conversionReviewVersions: [v1] },
              },
          },
      }
    - {
        spec:
          {
            conversion:
              { strategy: Webhook, webhook: { clientConfig: { url: "https://a" }, conversionReviewVersions: [v2] } },
          },
      }
    - { spec: { conversion: { strategy: None, webhook: { conversionReviewVersions: [v1] } } } }
  accepted:
    - {
        metadata: { name: checks.a.k8s.io, annotations: { api-approved.kubernetes.io: "unapproved, a test" } },
        spec: { group: a.k8s.io },
      }
    - { metadata: { name: checks.x-k8s.io, finalizers: [a] }, spec: { group: x-k8s.io } }

- object: *crd
  at: spec.versions.0
  rejected:
    - { name: V1 }
    - { storage: false }
    - { schema: null }
    - { deprecationWarning: a }
    - { deprecated: true, deprecationWarning: a×257 }
    - { deprecated: true, deprecationWarning: "a\n" }
    - { additionalPrinterColumns: [{ name: a, type: string, jsonPath: spec.a }] }
    - { additionalPrinterColumns: [{ name: a, type: string, jsonPath: .a, format: text }] }
    - { subresources: { scale: { specReplicasPath: .status.a, statusReplicasPath: .status.a } } }
    - { subresources: { scale: { specReplicasPath: .spec.a, statusReplicasPath: .spec.a } } }
    - { subresources: { scale: { specReplicasPath: .spec.a, statusReplicasPath: .status.a, labelSelectorPath: .a } } }
    - { subresources: { status: {} }, schema: { openAPIV3Schema: { anyOf: [{ required: [spec] }] } } }
    - { selectableFields: [{ jsonPath: .spec.a }] }
    - { selectableFields: [{ jsonPath: .a }], schema: { openAPIV3Schema: { properties: { a: { type: number } } } } }
    - {
        selectableFields: [{ jsonPath: .a }, { jsonPath: .a }],
        schema: &text { openAPIV3Schema: { properties: { a: { type: string } } } },
      }
    - { selectableFields: [{ jsonPath: a }], schema: *text }
  accepted:
    - { selectableFields: [{ jsonPath: .a }], schema: *text, subresources: { status: {} } }

- object: *crd
  at: spec.versions.0.schema.openAPIV3Schema
  rejected:
    - { type: null }
    - { type: string }
    - { nullable: true }
    - { additionalProperties: true }
    - { properties: { kind: { type: integer } } }
    - { properties: { kind: { type: string, default: a } } }
    - { properties: { metadata: { type: string } } }
    - { properties: { metadata: { type: object, description: a } } }
    - { properties: { metadata: { type: object, properties: { labels: { type: object } } } } }
    - { properties: { metadata: { type: object, required: [name] } } }
    - { properties: { a: $null } }
    - { anyOf: [{ properties: { a: { minimum: 1 } } }] }
    - { x-kubernetes-validations: [{ rule: "self.metadata.namespace == 'a'" }] }
  accepted:
    - { type: null, x-kubernetes-preserve-unknown-fields: true }
    - { properties: { metadata: { type: object, properties: { name: { type: string, maxLength: 9 } } } } }
    - { x-kubernetes-validations: [{ rule: "self.metadata.name.startsWith('a') && self.kind != ''" }] }

- object: *crd
  at: spec.versions.0.schema.openAPIV3Schema.properties.spec
  rejected:
    - {}
    - { type: int }
    - { type: "null" }
    - { type: array }
    - { type: array, items: [{ type: string }] }
    - { type: array, items: {} }
    - { type: array, items: { type: string }, uniqueItems: true }
    - { type: object, $ref: a }
    - { type: object, $schema: a }
    - { type: object, id: a }
    - { type: object, definitions: { a: { type: string } } }
    - { type: object, patternProperties: { a: { type: string } } }
    - { type: object, properties: &a { a: { type: string } }, additionalProperties: false }
    - { type: object, properties: *a, additionalProperties: { type: string } }
    - { type: object, additionalProperties: { description: a } }
    - { type: object, x-kubernetes-preserve-unknown-fields: false }
    - { x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true }
    - { type: object, x-kubernetes-embedded-resource: true }
    - { type: string, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
    - { type: string, pattern: "(?!a)" }
    - { type: string, pattern: "[a" }
    - { type: string, pattern: "a{1001}" }
    - { type: string, pattern: '(a)\1' }
    - { type: string, anyOf: [{ type: string }] }
    - { type: string, oneOf: [{ description: a }] }
    - { type: string, not: { default: a } }
    - { type: string, allOf: [{ x-kubernetes-validations: [{ rule: "true" }] }] }
    - { type: object, properties: *a, oneOf: [{ properties: *a }] }
    - { type: string, x-kubernetes-map-type: atomic }
    - { type: object, x-kubernetes-map-type: merged }
    - { type: object, x-kubernetes-list-type: atomic }
    - { type: array, items: { type: string }, x-kubernetes-list-type: bag }
    - { type: array, items: { type: object }, x-kubernetes-list-type: set }
    - { type: array, items: { type: string, nullable: true }, x-kubernetes-list-type: set }
    - { type: array, items: { type: object }, x-kubernetes-list-type: map }
    - { type: array, items: &item { type: object, properties: *a, required: [a] }, x-kubernetes-list-map-keys: [a] }
    - { type: array, items: { type: string }, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a] }
    - { type: array, items: *item, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [b] }
    - { type: array, items: *item, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, a] }
    - {
        type: array,
        items: { type: object, properties: *a },
        x-kubernetes-list-type: map,
        x-kubernetes-list-map-keys: [a],
      }
    - {
        type: array,
        items: { <<: *item, properties: { a: { type: object } } },
        x-kubernetes-list-type: map,
        x-kubernetes-list-map-keys: [a],
      }
    - { type: integer, default: a }
    - { type: integer, default: 0, minimum: 1 }
    - { type: string, default: c, enum: [a, b] }
    - { type: string, default: A, pattern: "^[a-z]$" }
    - { type: object, properties: *a, default: { b: a } }
    - { type: object, properties: { a: { type: string, default: a } }, required: [a], default: {} }
    - { type: integer, default: 0, x-kubernetes-validations: [{ rule: self > 0 }] }
    - { x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{ rule: "true" }] }
    - { type: array, maxItems: 9, items: { type: integer, x-kubernetes-validations: [{ rule: self == oldSelf }] } }
    - { type: array, items: { type: string, x-kubernetes-validations: [{ rule: "self.matches('^a+$')" }] } }
    - {
        type: array,
        maxItems: 1000,
        items: { type: string, x-kubernetes-validations: [{ rule: "self.matches('^a+$')" }] },
      }
    - { type: object, properties: *a, x-kubernetes-validations: { ×: 11, of: { rule: "self.a.matches('a×117|#')" } } }
  warned:
    - { type: string, format: url }
  accepted:
    - { type: object, properties: *a, additionalProperties: true }
    - {
        type: object,
        properties:
          {
            properties: { type: string },
            type: { type: integer, format: uint8 },
            items: { type: string, format: date-time },
          },
      }
    - { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }], default: 1 }
    - { x-kubernetes-int-or-string: true, allOf: [{ anyOf: [{ type: integer }, { type: string }] }, { pattern: a }] }
    - { type: object, oneOf: [{ required: [a] }, { properties: { b: {} } }] }
    - { type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true }
    - { type: object, x-kubernetes-preserve-unknown-fields: true, default: { a: { b: [{ c: 1 }] } } }
    - { type: object, additionalProperties: { type: integer, default: a } }
    - { type: string, pattern: '^(?i)\pL[[:alpha:]\-_.]*(?P<a>\d{1,3})\z' }
    - {
        type: array,
        x-kubernetes-list-type: map,
        x-kubernetes-list-map-keys: [a],
        maxItems: 9,
        items: { <<: *item, x-kubernetes-validations: [{ rule: self == oldSelf }] },
      }
    - {
        type: array,
        maxItems: 10,
        items: { type: string, x-kubernetes-validations: [{ rule: "self.matches('^a+$')" }] },
      }
    - { type: array, items: { type: integer, x-kubernetes-validations: [{ rule: self > 0 }] } }

- object:
    <<: *crd
    spec:
      group: example.com
      scope: Namespaced
      names: { plural: checks, kind: Check }
      versions:
        - <<: *version
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  x-kubernetes-validations: [{ rule: "true" }]
                  properties:
                    count: { type: integer }
                    share: { type: number }
                    name: { type: string, maxLength: 63 }
                    text: { type: string }
                    namespace: { type: string, maxLength: 63 }
                    max-age: { type: string, format: duration }
                    port: { x-kubernetes-int-or-string: true }
                    free: { x-kubernetes-preserve-unknown-fields: true }
                    tags: { type: array, items: { type: string } }
                    few: { type: array, maxItems: 16, items: { type: string, maxLength: 63 } }
                    items: { type: array, items: *item }
                    labels: { type: object, additionalProperties: { type: string } }
  at: spec.versions.0.schema.openAPIV3Schema.properties.spec.x-kubernetes-validations.0
  rejected:
    - { rule: null }
    - { reason: Invalid }
    - { rule: .count > 1 }
    - { rule: "self.labels.exists(k, k == 1)" }
    - { rule: "self.?name.orValue('').matches('a')" }
    - { rule: " " }
    - { rule: "self.count >" }
    - { rule: "(self.count > 1" }
    - { rule: "self.count > 1 and true" }
    - { rule: "self.name == 'a" }
    - { rule: self.count }
    - { rule: self.port }
    - { rule: self.cuont > 1 }
    - { rule: has(self.other) }
    - { rule: has(self.free) }
    - { rule: has(self) }
    - { rule: "has(self.labels['a'])" }
    - { rule: count > 1 }
    - { rule: "self.count == '1'" }
    - { rule: self.count == self.share }
    - { rule: self.name != null }
    - { rule: self.name > 1 }
    - { rule: self.share * 2 > 1.0 }
    - { rule: self.name.length > 1 }
    - { rule: self.name.length() > 1 }
    - { rule: "self.few.contains('a')" }
    - { rule: self.name.startsWith(1) }
    - { rule: 1 in self.few }
    - { rule: "self.few.all(t, t)" }
    - { rule: "self.name.all(t, true)" }
    - { rule: "self.items.all(i, i.b == '')" }
    - { rule: "self.count > 1 ? true : 'a'" }
    - { rule: "self.name.matches('(?=a)')" }
    - { rule: "self.max__dash__age > duration('1 day')" }
    - { rule: "math.greatest(self.count, 1) > 1" }
    - { rule: "self.few.distinct().size() > 1" }
    - { rule: "cel.bind(a, self.count, a > 1)" }
    - { rule: "self.tags.all(t, t.matches('^[a-z]+$'))" }
    - { rule: "self.tags.all(t, t == self.text)" }
    - { rule: "self.items.all(a, self.items.exists_one(b, a.a == b.a))" }
    - { rule: "self.labels.all(k, self.labels[k].contains('a'))" }
    - { rule: "self.tags.filter(t, t != '').size() > 0" }
    - { rule: "sets.contains(self.tags, self.tags)" }
    - { rule: "true ||\nfalse" }
    - { message: "a\nb" }
    - { messageExpression: self.count }
    - { messageExpression: "'a' + self.count" }
    - { messageExpression: "'a' + string(self.count)" }
    - { fieldPath: .other }
    - { fieldPath: count }
    - { fieldPath: ".few[0]" }
    - { optionalOldSelf: true }
    - { optionalOldSelf: true, rule: self.count == oldSelf.count }
  accepted:
    - { rule: "self.count < self.share && self.port == 1 || self.port == 'a' || type(self.port) == string" }
    - { rule: "self.__namespace__ == self.namespace && self.max__dash__age > duration('1h')" }
    - { rule: "self.few.all(a, self.few.exists_one(b, a == b) && a.matches('^[a-z]+$'))" }
    - { rule: "self.tags.all(t, t.size() < 9)" }
    - { rule: "self.labels.all(k, k.matches('^a+$'))" }
    - { rule: "self.few.all(i, t, i < 9 && t != '') && self.few.map(t, t.size()).sum() < 9" }
    - { rule: "self.?name.orValue('') == '' && self.labels.a == 'b' && 'a' in self.labels" }
    - { rule: "isURL(self.name) && url(self.name).getScheme() == 'https' || cidr(self.name).containsIP('::1')" }
    - {
        rule: "!format.dns1123Label().validate(self.name).hasValue() && quantity(self.name).isGreaterThan(quantity('1'))",
      }
    - { rule: "!oldSelf.hasValue() || oldSelf.value().count <= self.count", optionalOldSelf: true }
    - { rule: "true ||\nfalse", message: a, fieldPath: ".labels['a.b']" }
    - { rule: "true\n", messageExpression: "'a ' + self.name", fieldPath: "['max-age']" }
    - { messageExpression: "'%d of %s'.format([self.count, self.name])" }
