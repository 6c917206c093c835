/**
 * Finds routes with host names that the listeners of their Gateway do not take.
 *
 * If none fits, the controller sets the reason `NoMatchingListenerHostname`, and the route gets no traffic
 * from that Gateway. If only some fit, it ignores the others without a word, which is a warning. A
 * wildcard stands for one or more labels, so `*.example.com` does not cover `example.com`.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute
 * @reads gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet Namespace
 * @checked-against Gateway API v1.6.1
 * @mend Correct the host name, or add a listener for it.
 * @exempt When one route serves clusters whose Gateways have different host names.
 */
import { hasVariable } from "../../kubernetes/substitution";
import {
  chosenBy,
  Listener,
  labelOf,
  listenersOf,
  takingKind,
  takingNamespace,
} from "../../rule-helpers/gateway-listeners";
import { GatewayReference, Node, Report, Resource, Severity } from "../../sdk";

/** The CRD allows no more of each, which keeps the loops short. */
const MOST_HOSTNAMES = 1024;
const MOST_PARENTS = 32;

export function check(route: Resource, report: Report): void {
  const hostnames = route.spec.get("hostnames").items();
  const parents = GatewayReference.parentsOf(route);
  if (hostnames.length == 0 || hostnames.length > MOST_HOSTNAMES || parents.length > MOST_PARENTS) return;
  const served = new Array<bool>(hostnames.length);
  let attached = 0;
  for (let i = 0; i < parents.length; i++) {
    const chosen = chosenBy(parents[i], listenersOf(parents[i], report.others));
    const listeners = takingNamespace(route, takingKind(route, chosen), report.others);
    let isAttached = false;
    for (let j = 0; j < hostnames.length; j++) {
      if (!anyTakes(listeners, hostnames[j])) continue;
      served[j] = true;
      isAttached = true;
    }
    if (isAttached) attached++;
    else if (listeners.length > 0) {
      report
        .add(
          parents[i].node,
          `${labelOf(parents[i])} has no listener for this reference that takes any of the route's hostnames`,
        )
        .help("correct the hostnames, or add a listener for them");
    }
  }
  if (attached == 0 || attached != route.spec.get("parentRefs").size) return;
  for (let j = 0; j < hostnames.length; j++) {
    if (served[j]) continue;
    report
      .add(hostnames[j], `no listener that the route attaches to takes the hostname ${hostnames[j].shown}`)
      .help("correct it, or add a listener for it")
      .atMost(Severity.Warning);
  }
}

function anyTakes(listeners: Listener[], hostname: Node): bool {
  const wanted = hostname.text;
  for (let i = 0; i < listeners.length; i++) {
    const offered = listeners[i].node.get("hostname").text;
    if (offered == "" || covers(offered, wanted) || covers(wanted, offered)) return true;
  }
  return false;
}

function covers(pattern: string, hostname: string): bool {
  if (pattern == hostname || hasVariable(pattern)) return true;
  return pattern.startsWith("*.") && hostname.endsWith(pattern.substring(1));
}
