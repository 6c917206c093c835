/**
 * Finds Applications for a cluster that Argo CD does not know.
 *
 * Argo CD knows its own cluster, and each that has a Secret labelled `argocd.argoproj.io/secret-type:
 * cluster`. It matches the Secret's keys `server` and `name`, never the Secret's own name. For any other
 * destination it syncs nothing. At admission the rule lists only Secrets with that label. Where an
 * ExternalSecret or the like makes one, any cluster may exist.
 *
 * @severity error if complete
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @reads Secret any
 * @alias chant:ARGO003
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Register the cluster, or correct `destination`.
 * @exempt When `argocd cluster add` makes the Secrets, declare Secrets under `elsewhere`.
 */
import {
  clustersWith,
  isSecretGenerated,
  OWN_CLUSTER,
  OWN_SERVER,
  UNREADABLE,
  withoutFinalSlashes,
} from "../../rule-helpers/argo-secrets";
import { ANY_NAMESPACE, ArgoApplication, holdsVariable, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const others = report.others;
  const server = application.spec.get("destination", "server");
  const name = application.spec.get("destination", "name");
  if (server.isEmpty() == name.isEmpty()) return;
  const field = server.isEmpty() ? name : server;
  if (!field.isString() || holdsVariable(field.text)) return;
  if (withoutFinalSlashes(server.text) == OWN_SERVER || name.is(OWN_CLUSTER)) return;
  if (!clustersWith(field.key, field.text, ANY_NAMESPACE, others).isAbsent()) return;
  if (!clustersWith(field.key, UNREADABLE, ANY_NAMESPACE, others).isAbsent()) return;
  if (isSecretGenerated("cluster", ANY_NAMESPACE, others)) return;

  report
    .add(field, `no cluster Secret was found with the ${field.key} ${field.shown}`)
    .help('register the cluster with Argo CD, or declare its Secret under "elsewhere"');
}
