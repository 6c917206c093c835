/** Says which requests the API server sends to each policy. While its server is down, one that denies blocks them all. */

import { type AdmissionRule, resourceRules, subresourceRules } from "../../pack/compiler/metadata.ts";
import {
  configMapMayHold,
  isController,
  isUser,
  list,
  ONLY_REMOVES_FINALIZERS,
  scalesBelow,
  systemAccount,
} from "./cel.ts";
import type { PlannedPolicy, Reach } from "./plan.ts";

interface MatchCondition {
  name: string;
  expression: string;
}

/**
 * The API server does not start unless it can write its own roles, and no pod starts without what these controllers make.
 * The garbage collector only takes owners and finalizers off objects, and deletions wait for it.
 */
const CONTROL_PLANE = [
  "system:apiserver",
  ...[
    "clusterrole-aggregation-controller",
    "ephemeral-volume-controller",
    "generic-garbage-collector",
    "root-ca-cert-publisher",
    "service-account-controller",
  ].map(systemAccount),
];

/** An autoscaler's bounds are judged in its own object, and KEDA wakes a workload by scaling it to 1. */
export const AUTOSCALERS: string[] = [
  systemAccount("horizontal-pod-autoscaler"),
  "system:serviceaccount:keda:keda-operator",
];

const RESOURCE = "request.resource.group + '/' + request.resource.resource";

export function webhookRulesOf({ role, rules, judges, reach }: PlannedPolicy): AdmissionRule[] {
  // A module changes nothing in a subresource.
  if (role === "mutator") return resourceRules(judges);
  return [...resourceRules(judges), ...subresourceRules(judges, rules, role === "validator" ? reach?.scaled : [])];
}

/** A module neither denies nor changes the requests that these leave out. */
function unexcused({ settings, module }: PlannedPolicy): MatchCondition[] {
  const controllers = (settings.controllers ?? module.controllers) as string[];
  return [
    ...(controllers.length > 0 ? [{ name: "not-a-controller", expression: `!(${isController(controllers)})` }] : []),
    { name: "not-only-removing-finalizers", expression: `!(${ONLY_REMOVES_FINALIZERS})` },
  ];
}

function configMapConditions({ configMapTexts }: Reach): MatchCondition[] {
  const mayHold = configMapTexts && configMapMayHold(configMapTexts);
  return mayHold ? [{ name: "configmap-may-be-denied", expression: `${RESOURCE} != '/configmaps' || ${mayHold}` }] : [];
}

function scaleConditions({ scaled, scaleBelow }: Reach): MatchCondition[] {
  if (scaled.length === 0) return [];
  const tests = [`!(${isUser(AUTOSCALERS)})`, ...(scaleBelow === undefined ? [] : [scalesBelow(scaleBelow)])];
  const expression = `!has(request.subResource) || request.subResource != 'scale' || (${tests.join(" && ")})`;
  return [{ name: "scaling-may-be-denied", expression }];
}

function conditionsOfRole(policy: PlannedPolicy): MatchCondition[] {
  const { role, reach } = policy;
  if (role === "mutator") return unexcused(policy);
  if (!reach) return [];
  const guarded = [...unexcused(policy), ...configMapConditions(reach)];
  if (role === "validator") return [...guarded, ...scaleConditions(reach)];
  const isOfKind = `${RESOURCE} in ${list(reach.kinds.map(({ group, plural }) => `${group}/${plural}`))}`;
  const tests = [isOfKind, ...guarded.map(({ expression }) => `(${expression})`)];
  return [{ name: "cannot-be-denied", expression: `!(${tests.join(" && ")})` }];
}

export function matchConditionsOf(policy: PlannedPolicy): MatchCondition[] {
  return [{ name: "not-the-control-plane", expression: `!(${isUser(CONTROL_PLANE)})` }, ...conditionsOfRole(policy)];
}
