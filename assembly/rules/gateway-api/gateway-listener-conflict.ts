/**
 * Finds listeners of a Gateway or a ListenerSet that cannot be told apart.
 *
 * The API server refuses a repeated name, and a repeated port, protocol and host name. A port with TCP
 * beside HTTP, HTTPS or TLS passes it, and the controller then accepts none of those listeners. Plain HTTP
 * beside HTTPS or TLS is a warning, since the specification leaves that to the controller. A ListenerSet is
 * also compared with its Gateway, whose listeners win.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet
 * @consults gateway.networking.k8s.io/Gateway
 * @checked-against Gateway API v1.6.1
 * @mend Give one of the listeners another `name`, `port` or `hostname`.
 * @exempt When your controller tells the protocols of one port apart.
 */
import { hasVariable } from "../../kubernetes/substitution";
import { MOST_LISTENERS } from "../../rule-helpers/gateway-listeners";
import { variantsOf } from "../../rule-helpers/named-objects";
import { Finding, GatewayReference, isOneOf, Node, Report, Resource, Severity } from "../../sdk";

const STREAM_PROTOCOLS = "TCP HTTP HTTPS TLS";

export function check(resource: Resource, report: Report): void {
  const listeners = resource.spec.get("listeners").items();
  const inherited = takenByGateway(resource, report);
  const names = new Set<string>();
  const taken = new Set<string>();
  for (let i = 0; i < listeners.length; i++) {
    const name = listeners[i].get("name");
    if (name.isString() && names.has(name.text))
      report.add(name, `an earlier listener is also named ${name.shown}`).help("rename one of them");
    names.add(name.text);

    if (reportConflict(listeners[i], taken, "an earlier listener", report) === null) {
      const finding = reportConflict(listeners[i], inherited, "a listener of the Gateway", report);
      if (finding !== null) finding.fromOthers();
    }
    take(listeners[i], taken);
  }
}

function takenByGateway(listenerSet: Resource, report: Report): Set<string> {
  const taken = new Set<string>();
  const parents = GatewayReference.parentsOf(listenerSet);
  if (parents.length == 0 || parents[0].kind != "Gateway") return taken;
  const gateways = variantsOf(parents[0].qualifiedKind, parents[0].namespace, parents[0].name, report.others);
  if (gateways.length != 1 || gateways[0].spec.get("listeners").size > MOST_LISTENERS) return taken;
  const listeners = gateways[0].spec.get("listeners").items();
  for (let i = 0; i < listeners.length; i++) take(listeners[i], taken);
  return taken;
}

function socketOf(listener: Node, protocol: string): string {
  return `${listener.get("port").scalar} ${protocol}`;
}

function take(listener: Node, taken: Set<string>): void {
  const socket = socketOf(listener, listener.get("protocol").text);
  taken.add(socket);
  taken.add(`${socket} for ${listener.get("hostname").text}`);
}

function reportConflict(listener: Node, taken: Set<string>, rival: string, report: Report): Finding | null {
  const port = listener.get("port");
  const protocol = listener.get("protocol").text;
  if (!port.isInteger() || protocol == "" || hasVariable(protocol)) return null;
  if (taken.has(`${socketOf(listener, protocol)} for ${listener.get("hostname").text}`)) {
    return report
      .add(port, `${rival} has the same port ${port.shown}, protocol and hostname`)
      .help("change the port or hostname of one, or merge them");
  }
  const protocols = STREAM_PROTOCOLS.split(" ");
  for (let i = 0; i < protocols.length && protocols.includes(protocol); i++) {
    const other = protocols[i];
    const areBothEncrypted = isOneOf(other, "HTTPS TLS") && isOneOf(protocol, "HTTPS TLS");
    if (other == protocol || areBothEncrypted || !taken.has(socketOf(listener, other))) continue;
    return report
      .add(port, `the listener has ${protocol} on port ${port.shown}, where ${rival} has ${other}`)
      .help("move one of them to another port")
      .atMost(other == "TCP" || protocol == "TCP" ? Severity.Error : Severity.Warning);
  }
  return null;
}
