/**
 * Finds Kustomizations and HelmReleases that wait for themselves through `dependsOn`.
 *
 * None of the cycle's members ever becomes ready, nor does anything that depends on them. Flux does not
 * detect the cycle: each member only says that its dependency is not ready.
 *
 * An entry with `readyExpr` is left out, since it need not wait for readiness. If the files hold several
 * versions of a member, as for several clusters, the finding is a warning. A cycle is
 * found among all that Flux deploys to one cluster, and otherwise only among objects that are rendered together.
 *
 * @severity error
 * @kinds kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @consults kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0) and kustomize-controller at
 * commit 186fb3b (after v1.9.0)
 * @mend Remove one entry of the cycle. If two members need each other, move what both need into a third.
 * @exempt When the members are never applied to the same cluster.
 */
import { shortestPath, Vertex } from "../../rule-helpers/cycles";
import { DependencyGraph, waitsOf } from "../../rule-helpers/flux-dependency-graph";
import { Report, Resource, Severity } from "../../sdk";

const MOST_MEMBERS_SHOWN = 12;

export function check(dependent: Resource, report: Report): void {
  const waits = waitsOf(dependent);
  for (let i = 0; i < waits.length; i++) {
    const name = waits[i].node.get("name");
    if (waits[i].name == dependent.name && waits[i].namespace == dependent.namespace) {
      report.add(name, `the ${dependent.kind} depends on itself`).help("remove the entry");
      continue;
    }
    const graph = DependencyGraph.around(dependent, report);
    const own = graph.find(dependent.namespace, dependent.name);
    const next = graph.find(waits[i].namespace, waits[i].name);
    if (own === null || next === null || own.component !== next.component) continue;

    const finding = report
      .add(name, `the ${dependent.kind} is on a dependsOn cycle: ${describeCycle(own, next)}`)
      .help("remove one entry of the cycle")
      .fromOthers();
    if (!dependent.isRenderedForCluster() && graph.hasVariants(own.component!)) finding.atMost(Severity.Warning);
  }
}

function describeCycle(own: Vertex, next: Vertex): string {
  const path = shortestPath(next, own);
  if (path.length == 0 || path.length > MOST_MEMBERS_SHOWN) {
    return `${own.label} -> ${next.label} -> … -> ${own.label}, among ${own.component!.size} that wait for each other`;
  }
  return `${own.label} -> ${path.map<string>((member) => member.label).join(" -> ")}`;
}
