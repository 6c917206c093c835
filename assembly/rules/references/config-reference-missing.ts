/**
 * Finds pods that need a ConfigMap, a Secret or a key which does not exist.
 *
 * Such a pod is scheduled and then never starts. Optional references are skipped, and so is what a
 * controller makes from an object of the input, such as a Certificate, an ExternalSecret or a
 * SealedSecret. At admission a Secret is read only where the pod names one of its keys.
 *
 * @severity info
 * @reads ConfigMap Secret any
 * @alias kube-linter:env-value-from
 * @mend Correct the name or key, add it in the pod's namespace, or mark the reference `optional: true`.
 * @exempt Where Secrets are kept out of Git, declare the kind under `elsewhere`.
 */
import { ConfigReference, requiredReferences } from "../../rule-helpers/config-references";
import { isGenerated, mayGainKeys } from "../../rule-helpers/generated-config";
import { isLiteral } from "../../rule-helpers/references";
import { Pod, quote, Report, Resource } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const namespace = pod.resource.namespace;
  const references = requiredReferences(pod);
  const reported = new Set<string>();
  for (let i = 0; i < references.length; i++) {
    const reference = references[i];
    const name = reference.name.text;
    const label = `the ${reference.kind} ${quote(name)}`;
    if (!isLiteral(name) || reported.has(label)) continue;
    // Without a namespace, the question would be a list of every Secret of the cluster.
    const sparesSecret = reference.kind == "Secret" && (reference.keys.length == 0 || namespace == "");
    if (sparesSecret && report.others.supply.isCluster()) continue;

    const matches = report.others.named(reference.kind, namespace, name);
    const configs = matches.few();
    if (!matches.isExhaustive() || isGenerated(reference.kind, namespace, name, report.others)) continue;
    if (configs.length > 0) {
      checkKeys(reference, configs, label, report);
      continue;
    }
    reported.add(label);
    report
      .add(reference.name, `${reference.user} needs ${label}, which was not found`)
      .help(`add the ${reference.kind} in this namespace, or declare it under "elsewhere"`);
  }
}

function checkKeys(reference: ConfigReference, configs: Resource[], label: string, report: Report): void {
  for (let i = 0; i < reference.keys.length; i++) {
    const key = reference.keys[i];
    if (!isLiteral(key.text) || anyMayHave(configs, key.text)) continue;
    report
      .add(key, `${reference.user} needs the key ${quote(key.text)}, which ${label} does not have`)
      .help(`correct the key, or add it to the ${reference.kind}`);
  }
}

function anyMayHave(configs: Resource[], key: string): bool {
  for (let i = 0; i < configs.length; i++) {
    const root = configs[i].root;
    if (root.get("data", key).isWritten() || root.get("stringData", key).isWritten()) return true;
    if (root.get("binaryData", key).isWritten() || mayGainKeys(configs[i])) return true;
  }
  return false;
}
