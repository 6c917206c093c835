/**
 * Finds Ingresses that claim the same class, host, path and path type as another.
 *
 * The controller picks one of them, often the oldest, and the other's Service gets no requests. This
 * holds across namespaces. Canaries are skipped, and so are Ingresses that their annotations put on
 * different listeners or load balancers.
 *
 * @severity warning
 * @kinds networking.k8s.io/Ingress
 * @reads networking.k8s.io/Ingress
 * @alias kubewarden:unique-ingress
 * @mend Remove the route from one of them, or give it another host or path.
 * @exempt While a route moves from one Ingress to another, and where only one of them is ever applied.
 */
import { classOf } from "../../rule-helpers/ingress";
import { isLiteral } from "../../rule-helpers/references";
import { ANY_NAMESPACE, isOneOf, Node, Others, quote, Report, Resource, select } from "../../sdk";

const ALB = "alb.ingress.kubernetes.io";

class Route {
  constructor(
    readonly node: Node,
    readonly address: string,
    /** Routes that collide have the same key. */
    readonly key: string,
  ) {}
}

export function check(ingress: Resource, report: Report): void {
  const routes = routesOf(ingress);
  for (let i = 0; i < routes.length; i++) {
    const rival = rivalFor(ingress, routes[i], report.others);
    if (rival == "") continue;
    report
      .add(routes[i].node, `the Ingress ${quote(rival)} also routes ${quote(routes[i].address)}`)
      .help("remove the route from one of them");
  }
}

/** This gives the lowest name, since files and clusters list objects in different orders; or "". */
function rivalFor(ingress: Resource, route: Route, others: Others): string {
  const claimants = others.withKey("networking.k8s.io/Ingress", ANY_NAMESPACE, routeKeys, route.key).few();
  let lowest = "";
  for (let i = 0; i < claimants.length; i++) {
    const other = claimants[i];
    if (other.isSameAs(ingress)) continue;
    const isNeighbour = other.namespace == "" || other.namespace == ingress.namespace;
    const name = isNeighbour ? other.name : `${other.namespace}/${other.name}`;
    if (lowest == "" || name < lowest) lowest = name;
  }
  return lowest;
}

function routeKeys(ingress: Resource): string[] {
  return routesOf(ingress).map<string>((route) => route.key);
}

function routesOf(ingress: Resource): Route[] {
  const routes: Route[] = [];
  if (ingress.annotations.entries().some((annotation) => sharesRoutes(annotation))) return routes;
  const listener = listenerOf(ingress);
  const rules = ingress.spec.get("rules").items();
  for (let i = 0; i < rules.length; i++) {
    const host = rules[i].get("host").text;
    if (host == "" ? hasOwnLoadBalancer(ingress) : !isLiteral(host.replace("*", ""))) continue;
    const paths = select(rules[i], "http.paths[]");
    for (let j = 0; j < paths.length; j++) {
      const path = paths[j].get("path");
      const type = paths[j].has("pathType") ? paths[j].get("pathType").text : "ImplementationSpecific";
      const address = host + (path.text == "" ? "/" : path.text);
      routes.push(new Route(path.or(paths[j]), address, `${listener} ${type} ${address}`));
    }
  }
  return routes;
}

/** This says whether the annotation takes only a share of the requests, by weight or by a condition. */
function sharesRoutes(annotation: Node): bool {
  const key = annotation.key;
  return key.endsWith("/canary") ? annotation.scalar != "false" : key.startsWith(`${ALB}/conditions.`);
}

function listenerOf(ingress: Resource): string {
  const annotations = ingress.annotations;
  return [
    classOf(ingress),
    annotations.get("traefik.ingress.kubernetes.io/router.entrypoints").text,
    annotations.get(`${ALB}/listen-ports`).text,
    annotations.get(`${ALB}/group.name`).text,
    annotations.get(`${ALB}/scheme`).text,
  ].join(" ");
}

function hasOwnLoadBalancer(ingress: Resource): bool {
  return isOneOf(classOf(ingress), "alb gce gce-internal tailscale") && !ingress.annotations.has(`${ALB}/group.name`);
}
