/**
 * Finds ExternalSecrets that write a Secret which another one owns.
 *
 * With the default `creationPolicy: Owner`, the first to make the Secret keeps it. The other is never
 * synced, even if it only merges. Among files that are not known to be applied together, the finding is a
 * warning.
 *
 * @severity error
 * @kinds external-secrets.io/ExternalSecret
 * @reads external-secrets.io/ExternalSecret
 * @checked-against External Secrets v2.9.0
 * @mend Give each a `target.name` of its own, or fetch all the keys in one ExternalSecret.
 * @exempt When the two are never applied to the same cluster.
 */
import { rivalOf, weighClash } from "../../rule-helpers/named-objects";
import { isLiteral } from "../../rule-helpers/references";
import { ExternalSecret, quote, Report, Resource, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const secret = new ExternalSecret(resource);
  const name = secret.targetName;
  if (!isLiteral(name.text) || !isLiteral(secret.creationPolicy) || secret.creationPolicy == "None") return;
  const owner = rivalOf(resource, ownedTargets, targetOf(secret), report.others);
  if (owner === null) return;
  const finding = report
    .add(name, `the ${spell(secret.targetKind)} ${name.shown} is owned by the ExternalSecret ${quote(owner.name)}`)
    .help("give each a target.name of its own, or join them into one");
  weighClash(finding, resource, report);
}

function targetOf(secret: ExternalSecret): string {
  return `${secret.targetKind} ${secret.targetName.text}`;
}

function ownedTargets(resource: Resource): string[] {
  const secret = new ExternalSecret(resource);
  return secret.creationPolicy == "Owner" ? [targetOf(secret)] : [];
}
