/**
 * Finds ExternalSecrets in a namespace that the `conditions` of their ClusterSecretStore leave out.
 *
 * The operator accepts the ExternalSecret, and never syncs it. A store with `namespaceRegexes` is not
 * judged. With a selector the finding is only a warning, since something else may label the namespace.
 *
 * @severity error
 * @kinds external-secrets.io/ExternalSecret
 * @reads external-secrets.io/ClusterSecretStore Namespace
 * @checked-against External Secrets v2.9.0
 * @mend Add the namespace to the store's `conditions`, or use another store.
 * @exempt When the ExternalSecret is put into another namespace as it is applied.
 */
import { variantsOf } from "../../rule-helpers/named-objects";
import { maySelectNamespace } from "../../rule-helpers/namespace-selectors";
import { isLiteral } from "../../rule-helpers/references";
import { ANY_NAMESPACE, ExternalSecret, Node, Others, quote, Report, Resource, Severity, select } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const namespace = resource.namespace;
  if (!isLiteral(namespace)) return;
  const references = new ExternalSecret(resource).stores;
  for (let i = 0; i < references.length; i++) {
    const name = references[i].get("name");
    if (!references[i].get("kind").is("ClusterSecretStore")) continue;
    const stores = variantsOf("external-secrets.io/ClusterSecretStore", ANY_NAMESPACE, name.text, report.others);
    let isRefused = stores.length > 0;
    for (let j = 0; j < stores.length; j++)
      isRefused = isRefused && !mayAllow(stores[j].spec.get("conditions").items(), namespace, report.others);
    if (!isRefused) continue;

    const finding = report
      .add(name, `the ClusterSecretStore ${name.shown} does not serve the namespace ${quote(namespace)}`)
      .help("add the namespace to the store's conditions");
    if (stores.some((store) => select(store.spec, "conditions[].namespaceSelector").length > 0))
      finding.atMost(Severity.Warning);
  }
}

function mayAllow(conditions: Node[], namespace: string, others: Others): bool {
  for (let i = 0; i < conditions.length; i++) {
    const condition = conditions[i];
    const names = condition.get("namespaces");
    if (!condition.isMap() || !condition.get("namespaceRegexes").isEmpty() || names.isString()) return true;
    if (names.includes(namespace) || names.strings().some((name) => !isLiteral(name))) return true;
    const selector = condition.get("namespaceSelector");
    if (selector.exists() && maySelectNamespace(selector, namespace, others)) return true;
  }
  return conditions.length == 0;
}
