/**
 * Finds Certificates with the same `secretName` as another one.
 *
 * cert-manager issues only the one that has the Secret first. Among files that are not known to be
 * applied together, the finding is a warning.
 *
 * @severity error
 * @kinds cert-manager.io/Certificate
 * @reads cert-manager.io/Certificate
 * @checked-against cert-manager v1.21.1
 * @mend Give each Certificate a Secret of its own, or list all the names in one Certificate.
 * @exempt When the two are never applied to the same cluster.
 */
import { rivalOf, weighClash } from "../../rule-helpers/named-objects";
import { isLiteral } from "../../rule-helpers/references";
import { quote, Report, Resource } from "../../sdk";

export function check(certificate: Resource, report: Report): void {
  const name = certificate.spec.get("secretName");
  const rival = isLiteral(name.text) ? rivalOf(certificate, secretNames, name.text, report.others) : null;
  if (rival === null) return;
  const finding = report
    .add(name, `the Secret ${name.shown} also belongs to the Certificate ${quote(rival.name)}`)
    .help("give each Certificate a secretName of its own");
  weighClash(finding, certificate, report);
}

function secretNames(certificate: Resource): string[] {
  return [certificate.spec.get("secretName").text];
}
