/** Says where the cluster will be more lenient, or stricter, than `check --admission`. */

import { kindName } from "../../model/kinds.ts";
import { listAt, valueAt } from "../../util/values.ts";
import { counted } from "../../util/words.ts";
import { type ClusterKinds, isSecret, operatorsOf } from "./cluster-kinds.ts";
import { type ActiveRule, type DescribedModule, settingOf } from "./modules.ts";
import type { ScaffoldOptions } from "./options.ts";
import { contextRules, type PlannedPolicy, runsWithoutContext } from "./plan.ts";

interface Scaffold {
  modules: DescribedModule[];
  policies: PlannedPolicy[];
  cluster: ClusterKinds;
  options: ScaffoldOptions;
}

/** A note that is false is left out. */
type Notes = (string | false)[];

function names(rules: ActiveRule[]): string {
  return [...new Set(rules.map(({ name }) => name))].join(", ");
}

function rulesWithoutContext({ modules }: Scaffold): ActiveRule[] {
  return modules.flatMap(({ rules }) => rules).filter(runsWithoutContext);
}

export function auditCommand({ namespace }: ScaffoldOptions): string {
  return `wardpack audit ${namespace ? `-n ${namespace}` : "-A"} --admission`;
}

function gateNotes({ options }: Scaffold): Notes {
  const skipped =
    "Kubewarden's audit scanner skips the namespaces in its chart's global.skipNamespaces, such as cert-manager";
  return [!options.isStandalone && `${skipped}; "${auditCommand(options)}" shows all that would be denied`];
}

function scaleNotes({ modules }: Scaffold): Notes {
  const unseen = modules
    .filter((module) => settingOf(module, "allowIgnoreAnnotations"))
    .flatMap(({ rules }) => rules.filter(({ denies, scaled }) => denies && scaled.length > 0));
  return [
    unseen.length > 0 &&
      `with allowIgnoreAnnotations, "kubectl scale" is not held to ${names(unseen)}, since its request shows no annotations`,
  ];
}

function scopeNotes({ options: { mode, namespace, excludedNamespaces, isStandalone, skippedKinds } }: Scaffold): Notes {
  const scope = namespace
    ? `only the namespace ${namespace} is judged, and no cluster-wide object`
    : `${isStandalone ? "leave these namespaces out of your webhooks" : "these namespaces are not judged"}: ${excludedNamespaces.join(", ")}`;
  return [
    mode === "monitor" && "in monitor mode nothing is denied or mutated; --mode protect enforces",
    scope,
    skippedKinds.length > 0 && `these kinds are not judged: ${skippedKinds.join(", ")}`,
  ];
}

function operatorNotes(scaffold: Scaffold): Notes {
  const { cluster, options, policies, modules } = scaffold;
  const rules = rulesWithoutContext(scaffold);
  const unnamed = operatorsOf(rules.flatMap(({ judges }) => judges)).filter(
    (name) => !cluster.operators.includes(name),
  );
  const podRules = rules.filter(({ openEnded }) => openEnded.includes("workloads"));
  const makingPods = operatorsOf(podRules.flatMap((rule) => cluster.judgedBy(rule)));
  const judged = operatorsOf(policies.flatMap(({ judges }) => judges));
  const trusted = modules.flatMap(({ controllers }) => controllers).filter((user) => user.includes(":serviceaccount:"));
  const accounts = [...new Set([...trusted, ...[...options.operators.values()].flat()])];
  const lacksAccount = (name: string): boolean => trusted.length === 0 && !options.operators.get(name)?.length;
  return [
    unnamed.length > 0 &&
      `custom resources are judged only if --kind adds them, or --operator names one of: ${unnamed.join(", ")}`,
    ...makingPods.filter(lacksAccount).map((name) => {
      const remedy = `--operator ${name}=NAMESPACE/ACCOUNT names its service account`;
      return `the pods that ${name} creates are judged anew, and may be denied although their template was admitted; ${remedy}`;
    }),
    ...[...options.operators.keys()].map(
      (name) => !judged.includes(name) && `${name} gets no policy, since no rule that is on judges its kinds`,
    ),
    accounts.length > 0 &&
      makingPods.length === 0 &&
      `nothing from ${accounts.join(", ")} is denied, yet no policy judges the pod specs in any custom resource`,
  ];
}

function unknownKindNotes(scaffold: Scaffold): Notes {
  const onAnyKind = rulesWithoutContext(scaffold).filter(
    (rule) =>
      rule.openEnded.some((word) => word !== "workloads") &&
      (rule.kindGlobs.length > 0 || scaffold.cluster.judgedBy(rule).length > 0),
  );
  const judged = scaffold.policies.flatMap(({ judges }) => judges).flatMap((kind) => [kind.kind, kindName(kind)]);
  const withPodSpecs = scaffold.modules
    .flatMap(({ settings }) => listAt(settings, "podSpecs"))
    .flatMap((entry) => (valueAt(entry, "add") ? (listAt(entry, "kinds") as string[]) : []));
  const missed = [...new Set(withPodSpecs)].filter((typed) => !judged.includes(typed));
  return [
    onAnyKind.length > 0 && `in the cluster only the listed kinds are held to ${names(onAnyKind)}; --kind adds one`,
    missed.length > 0 && `podSpecs names ${missed.join(", ")}, which the cluster judges only if --kind adds it`,
  ];
}

function contextNotes({ modules, options, policies, cluster }: Scaffold): Notes {
  const rules = contextRules(modules.flatMap((module) => module.rules)).filter(
    (rule) => cluster.judgedBy(rule).length > 0,
  );
  if (!options.wantsContext) {
    const count = counted(new Set(rules.map(({ name }) => name)).size, "rule");
    const remedy = options.namespace
      ? "an AdmissionPolicy may not"
      : `--context ${options.isStandalone ? "prints the file of a second server" : "adds a policy"} that does`;
    return [rules.length > 0 && `${count} will not look at other objects; ${remedy}`];
  }
  const onSecrets = rules.filter(({ reads }) => reads.some(isSecret));
  return [
    !policies.some(({ role }) => role === "context") && "no rule that is on reads other objects",
    onSecrets.length > 0 &&
      !options.readsSecrets &&
      `${names(onSecrets)} will not see Secrets; --context-secrets grants them`,
  ];
}

function mutationNotes({ modules, policies, options }: Scaffold): Notes {
  if (policies.some(({ role }) => role === "mutator"))
    return ["with mutate set, the cluster mends and admits some objects that check --admission fails"];
  const isSet = modules.some((module) => ["safe", "unsafe"].includes(String(settingOf(module, "mutate"))));
  return [
    isSet &&
      !(options.isStandalone && options.wantsContext) &&
      "no policy mutates, since no rule that denies or warns has a fix that mutate allows",
  ];
}

export function notesOn(scaffold: Scaffold): string[] {
  const sources = [scopeNotes, gateNotes, operatorNotes, unknownKindNotes, scaleNotes, contextNotes, mutationNotes];
  return sources.flatMap((source) => source(scaffold)).filter((note) => note !== false);
}
