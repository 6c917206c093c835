/**
 * Finds Ingresses that put raw text into their controller's configuration.
 *
 * A snippet runs with the controller's rights, which usually include reading every Secret (CVE-2021-25742). To
 * accept one, the controller has to accept them from everyone who can write an Ingress, so ingress-nginx refuses
 * them by default.
 *
 * @severity info
 * @kinds networking.k8s.io/Ingress
 * @alias checkov:CKV_K8S_152 checkov:CKV_K8S_153 checkov:CKV_K8S_154
 * @mend Use the controller's own annotation for the purpose, or move the text to its ConfigMap.
 * @exempt Where only administrators can write Ingresses.
 */
import { quote, Report, Resource } from "../../sdk";

export function check(ingress: Resource, report: Report): void {
  const annotations = ingress.annotations.entries();
  for (let i = 0; i < annotations.length; i++) {
    const key = annotations[i].key;
    if (annotations[i].isEmpty() || !(key.endsWith("-snippet") || key.endsWith("-snippets"))) continue;
    report
      .add(annotations[i], `the annotation ${quote(key)} adds raw configuration to the controller`)
      .help("replace it with one of the controller's own annotations");
  }
}
