/**
 * Finds objects that an Application deploys to a namespace which its AppProject does not allow.
 *
 * An object with a `namespace` of its own goes there, whatever the Application's destination says. Argo CD
 * fails the whole sync unless the project's `destinations` have that namespace too.
 *
 * @severity error if complete
 * @kinds any
 * @reads argoproj.io/AppProject ConfigMap Secret any
 * @scope files
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Remove `namespace` from the object, or add it to the project's `destinations`.
 * @exempt When `argocd cluster add --project` registers the cluster, declare Secrets under `elsewhere`.
 */
import { refusesNamespace } from "../../rule-helpers/argo-destinations";
import { quote, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  if (delivery === null || resource.namespace == "") return;
  const project = delivery.facts.get("application", "project");
  const destination = delivery.facts.get("application", "destination");
  if (!project.exists() || destination.get("namespace").is(resource.namespace)) return;
  if (!refusesNamespace(project.text, destination, resource.namespace, report.others)) return;
  report
    .add(
      resource.metadata.get("namespace"),
      `the project ${project.shown} does not allow the namespace ${quote(resource.namespace)}`,
    )
    .help("remove it, or add it to the project's destinations");
}
