/** An object in a file that no kustomization uses may be a patch. What it sets is judged, and what it lacks is not. */
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { Resource } from "../kubernetes/resource";
import { isFragment, isUnusedPatch } from "../operators/pod-templates";
import { isOneOf } from "../text/strings";

const DIRECTIVES = "$patch $retainKeys $setElementOrder $deleteFromPrimitiveList";
/** Every whole object of these kinds has an interval, which shows even where their CRDs are not at hand. */
const FLUX_DEPLOYERS = "kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease";

export function standingInUnusedFile(resource: Resource, findings: Finding[]): Finding[] {
  const role = resource.delivery!.facts.get("unusedAs");
  const isPatch =
    role.is("patch") || isUnusedPatch(resource) || (LOOKS_BEYOND_PODS > 0 && showsPatch(resource, findings));
  for (let i = 0; LOOKS_BEYOND_PODS > 0 && i < findings.length; i++) {
    const finding = findings[i];
    // No API server sees a patch as it is written, and Kustomize may complete a resource.
    const isUnproven = isPatch || (role.exists() && isAboutAbsence(finding));
    if (isUnproven && (finding.rule.repeatsApiServer || finding.rule.category == "validity"))
      finding.atMost(Severity.Warning);
  }
  if (!isPatch) return findings;
  return findings.filter((finding) => !isAboutAbsence(finding) && !(READS_CRDS > 0 && isDirective(finding.node)));
}

function showsPatch(resource: Resource, findings: Finding[]): bool {
  if (isFragment(resource)) return true;
  if (isOneOf(resource.qualifiedKind, FLUX_DEPLOYERS) && !resource.spec.has("interval")) return true;
  return findings.some((finding) => isDirective(finding.node) || isMissingPart(finding));
}

function isAboutAbsence(finding: Finding): bool {
  return !finding.node.exists() || finding.lacked !== null;
}

function isDirective(node: Node): bool {
  return isOneOf(node.key.split("/")[0], DIRECTIVES);
}

/** An item of a list that lacks a field is more likely a mistake than a sign of a patch. */
function isMissingPart(finding: Finding): bool {
  if (!finding.rule.repeatsApiServer || finding.severity != Severity.Error || !isAboutAbsence(finding)) return false;
  for (let above = finding.node.parent; above !== null; above = above!.parent) {
    if (above.isList()) return false;
  }
  return true;
}
