/**
 * Finds Ingresses that ask an AWS load balancer to redirect to a port with no HTTPS listener.
 *
 * The controller then refuses to build the load balancer. The listeners are those of `listen-ports`;
 * without it, HTTPS on 443 if `certificate-arn` is set, and otherwise HTTP on 80. An Ingress with a
 * `group.name` is skipped, since another member may bring the listener.
 *
 * @severity warning
 * @kinds networking.k8s.io/Ingress
 * @alias chant:WK8304
 * @checked-against AWS Load Balancer Controller at commit 225f445
 * @mend Add the port to `alb.ingress.kubernetes.io/listen-ports`, as in `[{"HTTP":80},{"HTTPS":443}]`.
 * @exempt When the class's IngressClassParams supply the group or the certificate.
 */
import { Node, naturalNumber, parseJson, Report, Resource } from "../../sdk";

export function check(ingress: Resource, report: Report): void {
  const redirect = annotation(ingress, "ssl-redirect");
  const port = naturalNumber(redirect.text);
  if (port < 0 || !annotation(ingress, "group.name").isEmpty() || mayServeHttps(ingress, port)) return;

  report
    .add(redirect, `ssl-redirect points at port ${port}, which has no HTTPS listener`)
    .help(`add {"HTTPS":${port}} to alb.ingress.kubernetes.io/listen-ports`);
}

function annotation(ingress: Resource, name: string): Node {
  return ingress.annotations.get(`alb.ingress.kubernetes.io/${name}`);
}

function mayServeHttps(ingress: Resource, port: i32): bool {
  const listenPorts = annotation(ingress, "listen-ports");
  if (!listenPorts.exists()) return port == 443 && !annotation(ingress, "certificate-arn").isEmpty();

  const parsed = parseJson(listenPorts.text);
  if (!parsed.isList()) return true;
  const listeners = parsed.items();
  for (let i = 0; i < listeners.length; i++) {
    if (listeners[i].get("HTTPS").number == port) return true;
  }
  return false;
}
