/** Says what each of kube-linter's templates comes to, with the parameters of a custom check. */

import type { Settings } from "../../util/values.ts";
import { globsOf } from "../migration/patterns.ts";
import { WORKLOADS } from "./checks.ts";
import type { Parameters } from "./parameters.ts";
import { refuse } from "./untranslatable.ts";

export interface Translation {
  /** These built-in checks do the same. */
  checks?: string[];
  /** These rules are turned on, with these parameters. */
  rules?: Record<string, Settings>;
  elsewhere?: Settings[];
  /** These say how the result differs. */
  caveats?: (string | false)[];
}

export interface Template {
  /** The template can judge these kinds. An empty list stands for all. */
  kinds: string[];
  /** `scope` is empty for every kind. */
  translate(parameters: Parameters, scope: string[]): Translation;
}

function requireGlobs(expression: string, dot?: "."): string[] {
  return globsOf(expression, dot) ?? refuse(`no glob matches what the expression "${expression}" does`);
}

function requiredMetadata(rule: string): Template["translate"] {
  return (parameters, scope) => {
    const [keyExpression, valueExpression] = [parameters.text("key"), parameters.text("value")];
    const [glob = "", another] = globsOf(keyExpression, ".") ?? [];
    const key = glob.replace(/^\*|\*$/g, "");
    if (another || !/^[\w./-]+$/.test(key)) refuse(`${rule} takes whole keys, not the expression "${keyExpression}"`);
    const values = globsOf(valueExpression);
    const limitsValue = values && !values.includes("*");
    return {
      rules: {
        [rule]: { keys: [key], ...(limitsValue && { values: { [key]: values } }), ...(scope[0] && { kinds: scope }) },
      },
      caveats: [
        key !== glob && `the key must be exactly "${key}", where kube-linter also took a key that holds it`,
        !values && `any value passes, since no glob matches what "${valueExpression}" does`,
      ],
    };
  };
}

function minimumReplicas(parameters: Parameters, scope: string[]): Translation {
  const others = scope.filter((kind) => ["StatefulSet", "ReplicaSet", "ReplicationController"].includes(kind));
  const min = parameters.number("minReplicas") ?? 0;
  if (min < 2) refuse("too-few-replicas needs a minimum of 2 or more");
  return {
    rules: { "too-few-replicas": { min } },
    caveats: [others.length > 0 && `too-few-replicas does not judge a ${others.join(", ")}`],
  };
}

/** kube-linter flags the values between two bounds, and takes an unset one for 0. */
function requirements(resource: "cpu" | "memory"): Template["translate"] {
  const unit = resource === "cpu" ? "Millis" : "MB";
  const quantity = (bound: number, step: number) =>
    resource === "cpu" ? `${bound + step}m` : `${bound * 1024 + step}Ki`;
  return (parameters) => {
    const type = parameters.text("requirementsType");
    const [lower, upper] = [parameters.number(`lowerBound${unit}`) ?? 0, parameters.number(`upperBound${unit}`)];
    if (!["request", "limit", "any"].includes(type)) refuse("its requirementsType is not request, limit or any");
    if (lower <= 1 && upper === undefined) refuse(`no rule forbids every ${resource} setting`);
    if (lower > 0 === (upper !== undefined)) refuse("resource-out-of-range takes only a minimum or a maximum");
    const rules: Record<string, Settings> = {};
    if (lower <= 0 && type !== "limit") rules["request-missing"] = {};
    if (lower <= 0 && type !== "request") rules[`${resource}-limit-missing`] = {};
    if (lower > 0) rules["resource-out-of-range"] = { max: { [resource]: quantity(lower, -1) } };
    else if (upper) rules["resource-out-of-range"] = { min: { [resource]: quantity(upper, 1) } };
    const isWidened = type !== "any" && "resource-out-of-range" in rules;
    return { rules, caveats: [isWidened && "the bound holds for requests and limits alike"] };
  };
}

/** Only a registry or a path in one translates, since image patterns match by parts and expressions by the whole text. */
function imagePatterns(expression: string): string[] {
  const patterns = (globsOf(expression, ".") ?? [""]).map((glob) =>
    glob.replace(/^\*(?=\w)/, "").replace(/\?\*$/, "*"),
  );
  const isPlain = patterns.every((pattern) => /^[a-z\d-]+(?:\.[a-z\d-]+)+(?::\d+)?\/(?:[\w.-]+\/)*\*$/.test(pattern));
  return isPlain ? patterns : refuse(`no image pattern matches what the expression "${expression}" does`);
}

function images(parameters: Parameters): Translation {
  const [blocked, allow] = [parameters.texts("blockList"), parameters.texts("allowList").flatMap(imagePatterns)];
  const isLatest = (expression: string): boolean => /^\^?(?:\.[*+])?:\(?latest\)?\$?$/.test(expression);
  const isUntagged = (expression: string): boolean => /^(?:\^\[\^:\][*+]|\(?\.\*\/\[\^:\]\+\)?)\$$/.test(expression);
  const deny = blocked.filter((expression) => !isLatest(expression) && !isUntagged(expression)).flatMap(imagePatterns);
  const lists = { ...(allow[0] && { allow }), ...(deny[0] && { deny }) };
  return {
    checks: blocked.some((expression) => isLatest(expression) || isUntagged(expression)) ? ["latest-tag"] : [],
    rules: allow[0] || deny[0] ? { "image-not-allowed": lists } : {},
  };
}

function environment(parameters: Parameters): Translation {
  if (parameters.text("value") !== "") refuse("env-not-allowed judges names, not values");
  return { rules: { "env-not-allowed": { deny: requireGlobs(parameters.text("name")) } } };
}

function references(parameters: Parameters): Translation {
  const elsewhere = ["Secret", "ConfigMap"].flatMap((kind) => {
    const names = parameters.texts(`ignored${kind}s`).flatMap((expression) => requireGlobs(expression));
    return names.length > 0 ? [{ kinds: [kind], names }] : [];
  });
  return { checks: ["env-value-from"], elsewhere };
}

const EXPOSING_TYPES = ["NodePort", "LoadBalancer", "ExternalName"];

function serviceTypes(parameters: Parameters): Translation {
  const types = parameters.texts("forbiddenServiceTypes").map((typed) => {
    const type = EXPOSING_TYPES.find((name) => name.toLowerCase() === typed.toLowerCase());
    return type ?? refuse(`service-exposed cannot forbid the type "${typed}"`);
  });
  return types.length > 0 ? { rules: { "service-exposed": { types } } } : {};
}

function priorityClasses(parameters: Parameters): Translation {
  const accepted = parameters.texts("acceptedPriorityClassNames");
  if (accepted.length === 0) refuse("class-not-allowed cannot forbid every class");
  return { rules: { "class-not-allowed": { priorityClasses: accepted } } };
}

function pullPolicies(parameters: Parameters): Translation {
  const forbidden = parameters.texts("forbiddenPolicies").toSorted().join();
  if (forbidden !== "IfNotPresent,Never") refuse("pull-policy-not-always can only demand Always");
  return { rules: { "pull-policy-not-always": {} }, caveats: ["an unset policy fails too, unless it means Always"] };
}

function capabilities(parameters: Parameters): Translation {
  for (const name of ["forbiddenCapabilities", "exceptions"]) parameters.texts(name);
  return {
    checks: ["drop-net-raw-capability"],
    caveats: ["every container must drop ALL, and may add NET_BIND_SERVICE and nothing else"],
  };
}

function schemas(parameters: Parameters): Translation {
  // The built-in check sets these two, and wardpack does as it does.
  for (const name of ["strict", "ignoreMissingSchemas"]) parameters.accept(name, true);
  return { checks: ["schema-validation"] };
}

function ports(parameters: Parameters): Translation {
  const isSsh = parameters.number("port") === 22 && /^(?:|\^?TCP\$?)$/.test(parameters.text("protocol"));
  return isSsh ? { checks: ["ssh-port"] } : refuse("of single ports, only 22 has a rule");
}

function serviceAccounts(parameters: Parameters): Translation {
  const names = globsOf(parameters.text("serviceAccount"));
  const isDefault = names?.every((name) => /^(?:|\*?default\*?)$/.test(name));
  return isDefault ? { checks: ["default-service-account"] } : refuse("of service accounts, only default has a rule");
}

function sameAs(check: string, kinds: string[] = WORKLOADS): Template {
  return { kinds, translate: () => ({ checks: [check] }) };
}

function ofWorkloads(translate: Template["translate"]): Template {
  return { kinds: WORKLOADS, translate };
}

/** A built-in check of the same name uses each of these templates. */
const SAME_NAME_TEMPLATES: [checks: string, kinds: string[]][] = [
  [
    `deprecated-service-account-field duplicate-env-var host-ipc host-network host-pid liveness-port
    mismatching-selector non-existent-service-account non-isolated-pod privilege-escalation-container privileged-ports
    read-secret-from-env-var readiness-port run-as-non-root startup-port unsafe-proc-mount unsafe-sysctls
    writable-host-mount dnsconfig-options no-node-affinity restart-policy`,
    WORKLOADS,
  ],
  ["cluster-admin-role-binding", ["ClusterRoleBinding"]],
  ["dangling-horizontalpodautoscaler", ["HorizontalPodAutoscaler"]],
  ["dangling-ingress", ["Ingress"]],
  ["dangling-networkpolicy dangling-networkpolicypeer-podselector", ["NetworkPolicy"]],
  ["dangling-service", ["Service"]],
  ["dangling-servicemonitor", ["ServiceMonitor"]],
  ["job-ttl-seconds-after-finished", ["Job", "CronJob"]],
  ["pdb-max-unavailable pdb-min-available pdb-unhealthy-pod-eviction-policy", ["PodDisruptionBudget"]],
  ["scc-deny-privileged-container", ["SecurityContextConstraints"]],
  ["sorted-keys", []],
  ["use-namespace", [...WORKLOADS, "Service"]],
  ["wildcard-in-rules", ["Role", "ClusterRole"]],
];

export const TEMPLATES: ReadonlyMap<string, Template> = new Map([
  ...SAME_NAME_TEMPLATES.flatMap(([checks, kinds]) =>
    checks.split(/\s+/).map((name) => [name, sameAs(name, kinds)] as const),
  ),
  ...Object.entries<Template>({
    "anti-affinity": sameAs("no-anti-affinity"),
    "cpu-requirements": ofWorkloads(requirements("cpu")),
    "env-value-from": ofWorkloads(references),
    "env-var": ofWorkloads(environment),
    "forbidden-service-types": { kinds: ["Service"], translate: serviceTypes },
    "hpa-minimum-replicas": { kinds: ["HorizontalPodAutoscaler"], translate: minimumReplicas },
    "image-pull-policy": ofWorkloads(pullPolicies),
    kubeconform: { kinds: [], translate: schemas },
    "latest-tag": ofWorkloads(images),
    "liveness-probe": sameAs("no-liveness-probe"),
    "memory-requirements": ofWorkloads(requirements("memory")),
    "minimum-replicas": ofWorkloads(minimumReplicas),
    ports: ofWorkloads(ports),
    "priority-class-name": ofWorkloads(priorityClasses),
    privileged: sameAs("privileged-container"),
    "read-only-root-fs": sameAs("no-read-only-root-fs"),
    "readiness-probe": sameAs("no-readiness-probe"),
    "required-annotation": { kinds: [], translate: requiredMetadata("annotation-missing") },
    "required-label": { kinds: [], translate: requiredMetadata("label-missing") },
    "service-account": ofWorkloads(serviceAccounts),
    "target-port": sameAs("invalid-target-ports", [...WORKLOADS, "Service"]),
    "verify-container-capabilities": ofWorkloads(capabilities),
  }),
]);
