/** Small policies, and what the API server and wardpack make of objects under them. */
import { parse } from "yaml";
import { bindingOf, policyOf, rulesFor } from "./verdicts.ts";

const WORKLOAD =
  "selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}";

/** An object is written as its kind and its fields. It lies in `default` unless it says otherwise. */
const KINDS: Record<string, [apiVersion: string, fields?: string]> = {
  ConfigMap: ["v1"],
  Secret: ["v1"],
  Namespace: ["v1"],
  Pod: ["v1", "spec: {containers: [{name: a, image: a}]}"],
  Deployment: ["apps/v1", `spec: {${WORKLOAD}}`],
  ClusterRole: ["rbac.authorization.k8s.io/v1"],
  HorizontalPodAutoscaler: [
    "autoscaling/v2",
    "spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}",
  ],
  ValidatingWebhookConfiguration: ["admissionregistration.k8s.io/v1"],
  ValidatingAdmissionPolicyBinding: [
    "admissionregistration.k8s.io/v1",
    "spec: {policyName: a, validationActions: [Deny]}",
  ],
  Goose: ["policies.example.com/v1"],
};

export function objectOf(written: string, name = "sample") {
  const [, kind, fields] = /^(\w+) ?(.*)$/s.exec(written);
  const [apiVersion, usual = ""] = KINDS[kind];
  const object = { apiVersion, kind, ...parse(`{${usual}}`), ...parse(`{${fields}}`) };
  const namespace = /^(Namespace|Cluster|Validating)/.test(kind) ? {} : { namespace: "default" };
  return { ...object, metadata: { name, ...namespace, ...object.metadata } };
}

const version = (name: string) => ({
  name,
  served: true,
  storage: name === "v1",
  schema: {
    openAPIV3Schema: parse(
      "{type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: 3}, by-name: {type: string}}}}}",
    ),
  },
});

/** These exist beside every policy. */
export const CONTEXT = [
  {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "geese.policies.example.com" },
    spec: {
      group: "policies.example.com",
      scope: "Namespaced",
      names: { kind: "Goose", plural: "geese" },
      versions: [version("v1"), version("v2")],
    },
  },
  objectOf("Namespace", "default"),
  objectOf("Namespace metadata: {labels: {tier: prod}}", "prod"),
  objectOf("ConfigMap metadata: {labels: {limits: all}}, data: {most: '2'}", "low"),
  objectOf("ConfigMap metadata: {labels: {limits: all}}, data: {most: '5'}", "high"),
  objectOf("Goose spec: {}", "usual"),
];

interface Draft {
  /** These are the resources that it matches, or else its `matchConstraints`. */
  on: string[] | object;
  /** Without one, it denies whatever it matches. */
  expression?: string;
  policy?: object;
  binding?: object;
  /** From an object, or `OLD -> NEW`, to the verdict. `skip deny` has ours first, and then the server's. */
  objects: Record<string, string>;
}

const IN_PROD = "metadata: {namespace: prod}";
const COUNT = "int(object.data.count) <= int(params.data.most)";
const withLimits = (paramRef: object, more: object = {}) => ({
  on: ["configmaps"],
  expression: COUNT,
  policy: { paramKind: { apiVersion: "v1", kind: "ConfigMap" }, ...more },
  binding: { paramRef: { parameterNotFoundAction: "Deny", ...paramRef } },
});
const conditions = (...expressions: string[]) => ({
  matchConditions: expressions.map((expression, index) => ({ name: `c${index}`, expression })),
});

const TABLE: Record<string, Draft> = {
  "every resource": {
    on: ["*"],
    policy: conditions("request.resource.resource != 'leases'"),
    objects: {
      ConfigMap: "deny",
      Goose: "deny",
      ValidatingWebhookConfiguration: "deny",
      ValidatingAdmissionPolicyBinding: "admit",
    },
  },
  subresources: { on: ["pods/exec", "configmaps/*"], objects: { Pod: "admit", ConfigMap: "deny" } },
  "names and exclusions": {
    on: {
      ...rulesFor(["configmaps", "secrets"], { resourceNames: ["a", "b"] }),
      excludeResourceRules: rulesFor(["secrets"], { resourceNames: ["b"] }).resourceRules,
    },
    objects: { ConfigMap: "admit", "ConfigMap metadata: {name: b}": "deny", "Secret metadata: {name: b}": "admit" },
  },
  scopes: {
    on: rulesFor(["configmaps", "namespaces", "clusterroles", "geese"], { scope: "Cluster" }),
    objects: { ConfigMap: "admit", Namespace: "deny", ClusterRole: "deny", Goose: "admit" },
  },
  "equivalent versions": {
    on: rulesFor(["geese", "configmaps"], { apiVersions: ["v2"] }),
    objects: { Goose: "deny", ConfigMap: "admit" },
  },
  "exact versions": {
    on: { ...rulesFor(["geese"], { apiVersions: ["v2"] }), matchPolicy: "Exact" },
    objects: { Goose: "admit" },
  },
  "a version that needs conversion": {
    on: rulesFor(["horizontalpodautoscalers"], { apiVersions: ["v1"] }),
    expression: "has(object.spec.metrics)",
    objects: { HorizontalPodAutoscaler: "skip deny" },
  },
  "a namespace's labels": {
    on: {
      ...rulesFor(["configmaps", "namespaces", "clusterroles"]),
      namespaceSelector: { matchLabels: { tier: "prod" } },
    },
    objects: {
      ConfigMap: "admit",
      [`ConfigMap ${IN_PROD}`]: "deny",
      "ConfigMap metadata: {namespace: kube-public}": "skip admit",
      Namespace: "admit",
      "Namespace metadata: {labels: {tier: prod}}": "deny",
      ClusterRole: "deny",
    },
  },
  "a namespace's name": {
    on: ["configmaps"],
    binding: {
      matchResources: {
        namespaceSelector: {
          matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values: ["kube-system"] }],
        },
      },
    },
    objects: {
      "ConfigMap metadata: {namespace: kube-system}": "admit",
      "ConfigMap metadata: {namespace: kube-public}": "deny",
    },
  },
  "an object's labels, old or new": {
    on: {
      ...rulesFor(["configmaps"], { operations: ["UPDATE"] }),
      objectSelector: { matchExpressions: [{ key: "a", operator: "Exists" }] },
    },
    objects: {
      "ConfigMap metadata: {labels: {a: b}}": "admit",
      "ConfigMap -> ConfigMap metadata: {labels: {a: b}}": "deny",
      "ConfigMap metadata: {labels: {a: b}} -> ConfigMap": "deny",
      "ConfigMap -> ConfigMap data: {a: b}": "admit",
    },
  },
  "the namespace object": {
    on: ["configmaps", "clusterroles", "namespaces"],
    expression: "namespaceObject == null || 'tier' in namespaceObject.metadata.labels",
    objects: {
      ConfigMap: "deny",
      [`ConfigMap ${IN_PROD}`]: "admit",
      ClusterRole: "admit",
      Namespace: "admit",
      "ConfigMap metadata: {namespace: kube-public}": "skip deny",
    },
  },
  "the namespace object in a condition": {
    on: ["configmaps"],
    policy: conditions("namespaceObject == null"),
    objects: { ConfigMap: "deny" },
  },
  "the request": {
    on: ["configmaps", "geese", "clusterroles", "namespaces"],
    expression: `request.name == 'sample' && request.operation == 'CREATE' && request.kind.kind == object.kind && !has(request.subResource) &&
      request.resource.resource.endsWith('e') == (object.kind == 'Goose') && has(request.namespace) == (object.kind != 'ClusterRole')`,
    objects: Object.fromEntries(
      ["ConfigMap", "Goose", "ClusterRole", "Namespace"].map((kind) => [`${kind} metadata: {name: sample}`, "admit"]),
    ),
  },
  conditions: {
    on: ["configmaps"],
    policy: conditions("object.data.a == 'x'", "!has(object.data.b)"),
    objects: {
      "ConfigMap data: {a: x}": "deny",
      "ConfigMap data: {a: z}": "admit",
      "ConfigMap data: {c: x}": "deny",
      "ConfigMap data: {b: x}": "admit",
    },
  },
  "failures that count": {
    on: ["configmaps"],
    expression: "object.data.a == 'x'",
    objects: { ConfigMap: "deny", "ConfigMap data: {}": "deny" },
  },
  "failures that are ignored": {
    on: ["configmaps"],
    expression: "object.data.a == 'x'",
    policy: { failurePolicy: "Ignore" },
    objects: { ConfigMap: "admit", "ConfigMap data: {a: z}": "deny" },
  },
  "values of the wrong type": {
    on: ["configmaps"],
    expression: "object.data.a > 1",
    objects: { "ConfigMap data: {a: '2'}": "skip deny" },
  },
  warnings: { on: ["configmaps"], binding: { validationActions: ["Warn", "Audit"] }, objects: { ConfigMap: "warn" } },
  audits: { on: ["configmaps"], binding: { validationActions: ["Audit"] }, objects: { ConfigMap: "admit" } },
  "annotations for the audit log": {
    on: ["configmaps"],
    expression: "true",
    policy: { auditAnnotations: [{ key: "a", valueExpression: "string(object.data.a)" }] },
    binding: { validationActions: ["Audit"] },
    objects: { ConfigMap: "deny", "ConfigMap data: {a: x}": "admit" },
  },
  variables: {
    on: ["configmaps"],
    expression: "!has(object.data) || variables.b == 'xx'",
    policy: {
      variables: [
        { name: "a", expression: "object.data.a" },
        { name: "b", expression: "variables.a + variables.a" },
      ],
    },
    objects: {
      ConfigMap: "admit",
      "ConfigMap data: {a: x}": "admit",
      "ConfigMap data: {a: z}": "deny",
      "ConfigMap data: {c: x}": "deny",
    },
  },
  "parameters by name": {
    ...withLimits({ name: "high" }),
    objects: {
      "ConfigMap data: {count: '3'}": "admit",
      "ConfigMap data: {count: '6'}": "deny",
      [`ConfigMap data: {count: '3'}, ${IN_PROD}`]: "skip deny",
    },
  },
  "parameters by their labels": {
    ...withLimits({ namespace: "default", selector: { matchLabels: { limits: "all" } } }),
    objects: { [`ConfigMap data: {count: '2'}, ${IN_PROD}`]: "admit", "ConfigMap data: {count: '3'}": "deny" },
  },
  "parameters without a namespace": {
    ...withLimits({ name: "high" }),
    on: ["clusterroles"],
    expression: "true",
    objects: { ClusterRole: "deny" },
  },
  "custom parameters": {
    on: ["configmaps"],
    expression: "size(object.data) < params.spec.size",
    policy: { paramKind: { apiVersion: "policies.example.com/v1", kind: "Goose" } },
    binding: { paramRef: { name: "usual", parameterNotFoundAction: "Deny" } },
    objects: { "ConfigMap data: {a: x}": "admit", "ConfigMap data: {a: x, b: x, c: x}": "deny" },
  },
  "a CRD's defaults and names": {
    on: ["geese"],
    expression: "object.spec.size == 3 && !('by-name' in object.spec)",
    objects: { "Goose spec: {}": "admit", "Goose spec: {size: 4}": "deny", "Goose spec: {by-name: a}": "deny" },
  },
  "the server's defaults": {
    on: ["deployments"],
    expression:
      "object.spec.replicas > 0 && object.spec.template.spec.containers.all(c, c.imagePullPolicy == 'Always' && has(c.resources))",
    objects: { Deployment: "admit", [`Deployment spec: {replicas: 0, ${WORKLOAD}}`]: "deny" },
  },
  "zeros, quantities and bytes": {
    on: ["pods", "secrets"],
    expression:
      "object.kind == 'Pod' ? !has(object.spec.hostPID) && object.spec.containers[0].resources.requests.cpu == '500m' : object.data.a == 'eA=='",
    objects: {
      "Pod spec: {hostPID: false, containers: [{name: a, image: a, resources: {limits: {cpu: 0.5}}}]}": "admit",
      "Secret stringData: {a: x}": "admit",
      "Secret data: {a: eQ==}": "deny",
    },
  },
  "the old object": {
    on: ["deployments", "geese"],
    expression:
      "oldObject == null || (object.kind == 'Goose' ? object.spec.size >= oldObject.spec.size : object.spec.replicas >= oldObject.spec.replicas)",
    objects: {
      Deployment: "admit",
      [`Deployment -> Deployment spec: {replicas: 0, ${WORKLOAD}}`]: "deny",
      [`Deployment -> Deployment spec: {replicas: 2, ${WORKLOAD}}`]: "admit",
      "Goose spec: {by-name: a} -> Goose spec: {size: 2}": "deny",
    },
  },
  "the user and the authorizer": {
    on: ["configmaps"],
    expression:
      "has(object.data) || request.userInfo.username == 'x' || !authorizer.group('').resource('pods').check('get').allowed()",
    objects: { ConfigMap: "skip deny", "ConfigMap data: {a: x}": "admit" },
  },
  "a condition on the user": {
    on: ["configmaps"],
    expression: "has(object.data)",
    policy: conditions("!('system:masters' in request.userInfo.groups)"),
    objects: { ConfigMap: "skip admit", "ConfigMap data: {a: x}": "admit" },
  },
  "the token's volume": { on: ["pods"], expression: "has(object.spec.volumes)", objects: { Pod: "skip deny" } },
};

export const FEATURES = Object.entries(TABLE).map(
  ([name, { on, expression = "false", policy, binding, objects }], index) => ({
    name,
    policies: [
      policyOf(`table-${index}`, {
        matchConstraints: Array.isArray(on) ? rulesFor(on) : on,
        validations: [{ expression }],
        ...policy,
      }),
      bindingOf(`table-${index}`, binding),
    ],
    samples: Object.entries(objects).map(([written, verdicts], number) => {
      const [object, old] = written
        .split(" -> ")
        .reverse()
        .map((each) => objectOf(each, `sample-${index}-${number}`));
      const [ours, theirs = ours] = verdicts.split(" ");
      return { written, object, old, ours, theirs };
    }),
  }),
);
