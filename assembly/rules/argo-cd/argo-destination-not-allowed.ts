/**
 * Finds Applications with a cluster and namespace that their AppProject does not allow.
 *
 * Argo CD sets the condition `InvalidSpecError`, and syncs nothing. A project may name the cluster by
 * `server` and the Application by `name`, or the other way round, which is judged only if the cluster's
 * Secret is at hand. A project that has clusters of its own is not judged, and neither is any where
 * `argocd-cm` has global projects.
 *
 * @severity error if complete
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @reads argoproj.io/AppProject ConfigMap Secret any
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Add the cluster and namespace to the project's `destinations`, or correct `destination`.
 * @exempt When `argocd cluster add --project` registers the cluster, declare Secrets under `elsewhere`.
 */
import { refusesNamespace } from "../../rule-helpers/argo-destinations";
import { ArgoApplication, quote, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const project = application.spec.get("project");
  const destination = application.spec.get("destination");
  const namespace = destination.get("namespace").text;
  if (!refusesNamespace(project.text, destination, namespace, report.others)) return;
  const place = namespace != "" ? `the namespace ${quote(namespace)}` : "a destination without a namespace";
  report
    .add(destination, `the project ${project.shown} does not allow ${place} on this cluster`)
    .help("add both to the project's destinations, or correct the destination");
}
