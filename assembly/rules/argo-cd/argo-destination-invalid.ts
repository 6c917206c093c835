/**
 * Finds Applications whose destination has both `server` and `name`, or neither.
 *
 * The schema allows both mistakes. Argo CD then sets the condition `InvalidSpecError` and syncs nothing,
 * even if the two fields mean the same cluster.
 *
 * @severity error
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Keep one of the two. Argo CD's own cluster is `server: https://kubernetes.default.svc`.
 * @exempt For a base that an overlay gives its cluster.
 */
import { ArgoApplication, holdsVariable, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const server = application.spec.get("destination", "server");
  const name = application.spec.get("destination", "name");
  if (server.isEmpty() && name.isEmpty()) {
    if (application.isPatch()) return;
    report
      .add(server, `${application.label} has neither destination.server nor destination.name`)
      .help("set one of them");
  } else if (!server.isEmpty() && !name.isEmpty() && !holdsVariable(server.text) && !holdsVariable(name.text)) {
    report
      .add(name, `${application.label} has both destination.server and destination.name`)
      .help("remove one of them");
  }
}
