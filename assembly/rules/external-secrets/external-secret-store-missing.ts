/**
 * Finds ExternalSecrets and PushSecrets whose store does not exist where they look for it.
 *
 * The operator accepts the object and retries for ever, so pods that need the Secret never start. A
 * reference without `kind` means a SecretStore in the object's own namespace. An input without any store is
 * judged only if it is complete.
 *
 * @severity error if complete
 * @kinds external-secrets.io/ExternalSecret external-secrets.io/ClusterExternalSecret
 * external-secrets.io/PushSecret
 * @reads external-secrets.io/SecretStore external-secrets.io/ClusterSecretStore any
 * @checked-against External Secrets v2.9.0
 * @mend Correct the name, or set `kind: ClusterSecretStore`. A SecretStore serves only its own namespace.
 * @exempt When the cluster's administrators keep the stores, declare them under `elsewhere`.
 */
import { isKeptApart, isMissing, reportMissing } from "../../rule-helpers/named-objects";
import { ANY_NAMESPACE, ExternalSecret, isOneOf, Report, Resource } from "../../sdk";

const GROUP = "external-secrets.io";

export function check(resource: Resource, report: Report): void {
  const secret = new ExternalSecret(resource);
  const own = resource.kind == "ClusterExternalSecret" ? ANY_NAMESPACE : resource.namespace;
  const stores = secret.stores;
  for (let i = 0; i < stores.length; i++) {
    const name = stores[i].get("name");
    const kind = stores[i].get("kind").isEmpty() ? "SecretStore" : stores[i].get("kind").text;
    const isLocal = kind == "SecretStore";
    const namespace = isLocal ? own : ANY_NAMESPACE;
    if (!isOneOf(kind, "SecretStore ClusterSecretStore")) continue;
    if (!isMissing(`${GROUP}/${kind}`, namespace, name.text, report.others)) continue;
    if (isKeptApart(`${GROUP}/SecretStore ${GROUP}/ClusterSecretStore`, report)) return;

    const finding = reportMissing(name, `the ${resource.kind} uses`, `${GROUP}/${kind}`, namespace, report);
    const otherKind = isLocal ? "ClusterSecretStore" : "SecretStore";
    if (report.others.named(`${GROUP}/${otherKind}`, isLocal ? ANY_NAMESPACE : own, name.text).isFoundInAnySet())
      finding.help(`set kind: ${otherKind}, since there is one of that name`);
  }
}
