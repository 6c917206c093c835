/** Prints the plan, under a comment that says what to do next. */

import { typeMetaOf } from "../../pack/compiler/metadata.ts";
import { jsonAsYaml } from "../../report/json-as-yaml.ts";
import { jsonText } from "../../report/json-text.ts";
import { wrapped } from "../../report/terminal.ts";
import { printable } from "../../util/printable.ts";
import type { AddressOf } from "./addresses.ts";
import { auditCommand } from "./notes.ts";
import type { ScaffoldOptions } from "./options.ts";
import type { PlannedPolicy } from "./plan.ts";
import { INSTANCE_LABEL } from "./rbac.ts";
import { AUTOSCALERS, webhookRulesOf } from "./requests.ts";
import { resourcesOf } from "./resources.ts";

function comment(...paragraphs: string[]): string {
  const lines = paragraphs.flatMap((text) => wrapped(printable(text), 110));
  return lines.map((line) => `# ${line}\n`).join("");
}

function yaml(value: object): string {
  return jsonAsYaml(JSON.stringify(value));
}

function json(value: object): string {
  return `${jsonText(value, 2)}\n`;
}

function nextSteps(options: ScaffoldOptions): string[] {
  const { mode, namespace, name, isStandalone, wantsContext } = options;
  const again = "run the same scaffold command with --mode protect";
  if (isStandalone) {
    const start = "Next: give this file to policy-server --policies, and point a webhook at each /validate/<id>.";
    if (wantsContext) return ["These policies only warn. Give their webhooks failurePolicy: Ignore.", start];
    if (mode === "protect") return ["These policies deny.", start];
    return ["These policies are in monitor mode: they log, and deny nothing.", start, `To enforce them, ${again}.`];
  }
  if (mode === "monitor") {
    return [
      "These policies are in monitor mode: they warn and fill audit reports, and deny nothing.",
      `Next: "kubectl apply" this, and run "${auditCommand(options)}". Mend or exempt what would be denied.`,
      `Then ${again}, and apply that.`,
    ];
  }
  const resource = namespace ? `admissionpolicies -n ${namespace}` : "clusteradmissionpolicies";
  return [
    'These policies deny. Next: "kubectl apply" this.',
    "Kubewarden refuses an update from protect to monitor. To go back, first delete them:",
    `kubectl delete ${resource} -l ${INSTANCE_LABEL}=${name}`,
  ];
}

function standaloneEntry(policy: PlannedPolicy, addressOf: AddressOf): object {
  const context = {
    contextAwareResources: policy.reads.map(typeMetaOf),
    hostCapabilities: policy.module.metadata.hostCapabilities,
  };
  return {
    module: addressOf(policy.module),
    policyMode: policy.mode,
    allowedToMutate: policy.role === "mutator",
    ...(policy.role === "context" ? context : { hostCapabilities: [] }),
    settings: policy.settings,
  };
}

function webhookComment(policy: PlannedPolicy): string {
  const listed = (isCreated: boolean): string =>
    webhookRulesOf(policy)
      .filter(({ operations }) => operations.includes("CREATE") === isCreated)
      .flatMap(({ apiGroups: [group], resources }) =>
        resources.map((name) => (group ? name.replace(/^[^/]+/, `$&.${group}`) : name)),
      )
      .join(", ");
  const subresources = listed(false) && `; and UPDATE of ${listed(false)}`;
  const type = policy.role === "mutator" ? "mutating" : "validating";
  return comment(
    `For a ${type} webhook on CREATE and UPDATE of ${listed(true)}${subresources}.`,
    ...(policy.reach?.scaled.length ? [`Leave out the scaling that is done by ${AUTOSCALERS.join(" and ")}.`] : []),
  );
}

export function render(
  policies: PlannedPolicy[],
  addressOf: AddressOf,
  options: ScaffoldOptions,
  isJson: boolean,
): string {
  const header = comment("Written by wardpack scaffold. Change wardpack.yaml, not this file.", ...nextSteps(options));
  if (options.isStandalone) {
    const entryOf = (policy: PlannedPolicy): object => ({ [policy.name]: standaloneEntry(policy, addressOf) });
    if (isJson) return json(Object.assign({}, ...policies.map(entryOf)));
    return header + policies.map((policy) => `\n${webhookComment(policy)}${yaml(entryOf(policy))}`).join("");
  }
  const items = resourcesOf(policies, addressOf, options);
  return isJson ? json({ apiVersion: "v1", kind: "List", items }) : header + items.map(yaml).join("---\n");
}
