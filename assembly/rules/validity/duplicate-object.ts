/**
 * Finds objects that one rendering holds twice.
 *
 * A dry run accepts both. A real installation then fails on the second, or keeps only one and loses what
 * the other says. Two templates that give the same name are the usual cause. The finding is a warning if
 * the two are equal. Hooks and CRDs are left alone, since Helm installs them apart.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @reads any
 * @mend Give each object a name of its own, or merge the two.
 * @exempt When a post-renderer removes one of them.
 */
import { canonical } from "../../findings/grant";
import { quote, Report, Resource, Severity, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const keys = identitiesOf(resource);
  if (keys.length == 0) return;
  const twins = report.others.withKey("any", resource.namespace, identitiesOf, keys[0]);
  let twin = twins.next();
  if (twin === resource) twin = twins.next();
  if (twin === null) return;
  report
    .add(resource.metadata.get("name"), `the ${spell(resource.kind)} ${quote(resource.name)} is rendered twice`)
    .help("give each a name of its own, or merge them")
    .atMost(canonical(twin.root) == canonical(resource.root) ? Severity.Warning : Severity.Error);
}

function identitiesOf(resource: Resource): string[] {
  const delivery = resource.delivery;
  if (delivery === null || !resource.metadata.has("name") || resource.template !== null) return [];
  const rendering = delivery.facts.get("rendering");
  // The set of a chart that nothing deploys is one rendering.
  if (!rendering.exists() && (!delivery.isFromChart || delivery.cluster.exists())) return [];
  const isHook = resource.annotations.has("helm.sh/hook") || resource.annotations.has("argocd.argoproj.io/hook");
  if (isHook || resource.kind == "CustomResourceDefinition") return [];
  return [`${resource.qualifiedKind} ${resource.namespace}/${resource.name} ${rendering.text}`];
}
