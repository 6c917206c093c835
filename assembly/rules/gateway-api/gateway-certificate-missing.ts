/**
 * Finds listeners whose certificate is a Secret that does not exist.
 *
 * The controller sets the reason `InvalidCertificateRef`, and the listener serves nothing. What
 * cert-manager, External Secrets and the like make from an object of the input counts. Secrets are seldom
 * kept in files, so the finding is only informative unless the input is complete or has a Certificate.
 *
 * @severity warning
 * @kinds gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet
 * @reads Secret any
 * @checked-against Gateway API v1.6.1
 * @mend Give the Secret's name, which for a Certificate is its `secretName` and not its own name.
 * @exempt When something else makes the Secret, declare it under `elsewhere`.
 */
import { isGenerated } from "../../rule-helpers/generated-config";
import { isMissing, reportMissing } from "../../rule-helpers/named-objects";
import { ANY_NAMESPACE, GatewayReference, Report, Resource, Severity } from "../../sdk";

export function check(gateway: Resource, report: Report): void {
  const others = report.others;
  const certificates = GatewayReference.certificatesOf(gateway);
  for (let i = 0; i < certificates.length; i++) {
    const secret = certificates[i];
    if (secret.qualifiedKind != "Secret" || !isMissing("Secret", secret.namespace, secret.name, others)) continue;
    if (isGenerated("Secret", secret.namespace, secret.name, others)) continue;

    const finding = reportMissing(secret.node.get("name"), "the listener needs", "Secret", secret.namespace, report);
    const hasCertificates = others.withKey("any", ANY_NAMESPACE, keyIfCertificate, "").isFoundInAnySet();
    if (!hasCertificates && !report.isInputComplete() && !others.supply.isCluster()) finding.atMost(Severity.Info);
  }
}

function keyIfCertificate(resource: Resource): string[] {
  return resource.is("cert-manager.io", "Certificate") ? [""] : [];
}
