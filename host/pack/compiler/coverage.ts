/** Writes the custom section from which `scaffold` takes a policy's rules and RBAC. */

import {
  BUILT_IN,
  isBuiltInGroup,
  isNamespaced,
  type Kind,
  kindName,
  kindsAskedFor,
  kindsNamed,
  kindsReadBy,
  runsAtAdmission,
} from "../../model/kinds.ts";
import type { CoveredKind, ModuleCoverage, RuleCoverage } from "../../model/rule-coverage.ts";
import { getOrSet } from "../../util/once.ts";
import type { PolicyDefinition } from "./pack.ts";

/** The first pattern that matches `group/Kind` names a kind's operator. Any other kind goes by its API group. */
const OPERATORS: [name: string, kinds: RegExp][] = [
  ["argo-rollouts", /^argoproj\.io\/Rollout$/],
  ["argo-cd", /^argoproj\.io\/App/],
  ["cert-manager", /^cert-manager\.io\//],
  ["cockroachdb", /^crdb\.cockroachlabs\.com\//],
  ["config-connector", /\.cnrm\.cloud\.google\.com\//],
  ["envoy-ai-gateway", /^aigateway\.envoyproxy\.io\//],
  ["external-secrets", /^external-secrets\.io\//],
  ["flux", /\.toolkit\.fluxcd\.io\//],
  ["flux-source-watcher", /\.extensions\.fluxcd\.io\//],
  // Only the latest releases of the Gateway API serve these kinds as v1.
  ["gateway-api-extended", /^gateway\.networking\.k8s\.io\/(ListenerSet|TLSRoute|TCPRoute|UDPRoute)$/],
  ["gateway-api", /^gateway\.networking\.k8s\.io\//],
  ["jobset", /^jobset\.x-k8s\.io\//],
  ["keda", /^keda\.sh\//],
  ["knative", /^serving\.knative\.dev\//],
  ["kubeflow-notebooks", /^kubeflow\.org\/Notebook$/],
  ["kubeflow-trainer", /^trainer\.kubeflow\.org\//],
  ["kubeflow-training", /^kubeflow\.org\/\w+Job$/],
  ["kuberay", /^ray\.io\//],
  ["leaderworkerset", /^leaderworkerset\.x-k8s\.io\//],
  ["openkruise", /^apps\.kruise\.io\//],
  ["openshift", /\.openshift\.io\//],
  ["prometheus", /^monitoring\.coreos\.com\//],
  ["volcano", /^batch\.volcano\.sh\//],
];

export function coveredKind(kind: Kind): CoveredKind {
  const isAlwaysServed = BUILT_IN.includes(kind) || (isBuiltInGroup(kind.group) && kind.version === "v1");
  const operator = OPERATORS.find(([, kinds]) => kinds.test(kindName(kind)))?.[0] ?? kind.group;
  return { ...kind, ...(!isNamespaced(kind) && { isClusterWide: true }), ...(!isAlwaysServed && { operator }) };
}

/** Gives each distinct value a number. */
class Numbering<T> {
  readonly values: T[] = [];
  readonly #numbers = new Map<string, number>();

  of(value: T): number {
    return getOrSet(this.#numbers, JSON.stringify(value), () => this.values.push(value) - 1);
  }
}

export function coverageOf(policy: PolicyDefinition): ModuleCoverage {
  const kinds = new Numbering<CoveredKind>();
  const kindLists = new Numbering<number[]>();
  // A rule may name a long-removed version, such as extensions/v1beta1, for the sake of files.
  const mayBeServed = ({ group, operator }: CoveredKind): boolean => !operator || group.includes(".");
  const numbered = (listed: Kind[]): number[] => {
    const served = listed.map(coveredKind).filter(mayBeServed);
    return [...new Set(served.map((kind) => kinds.of(kind)))];
  };

  const rules: Record<string, RuleCoverage> = {};
  for (const rule of policy.rules.filter(({ filesOnly }) => !filesOnly)) {
    const judged = rule.kinds.flatMap(kindsNamed).filter(({ group }) => runsAtAdmission(rule, group));
    const openEnded = rule.kinds.filter((word) => word === "any" || word === "workloads" || word.startsWith("*."));
    rules[rule.name] = {
      judges: kindLists.of(numbered(judged)),
      ...(openEnded.length > 0 && { openEnded }),
      ...(rule.reportsFromOthers && {
        fromOthers: rule.needsOthers ? "all" : "some",
        reads: numbered(kindsReadBy([rule])),
      }),
      narrowedBy: rule.narrowedBy,
      configMapText: rule.configMapText,
      scale: rule.scale && { ...rule.scale, kinds: numbered(rule.scale.kinds.flatMap(kindsNamed)) },
    };
  }
  const read = (policy.ownRules ?? []).flatMap(({ reads, filesOnly }) => (filesOnly ? [] : kindsAskedFor(reads)));
  const served = numbered(read);
  const coverage = { kinds: kinds.values, kindLists: kindLists.values, rules, defaults: policy.settings };
  return served.length > 0 ? { ...coverage, served } : coverage;
}
