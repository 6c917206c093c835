/** This file knows which Kustomizations, or which HelmReleases, wait for which. */
import { ANY_NAMESPACE, FluxReference, Report, Resource, spell } from "../sdk";
import { Component, findComponents, Vertex } from "./cycles";

/** An entry with `readyExpr` replaces the wait for readiness by a test of its own, which a cycle may pass. */
export function waitsOf(dependent: Resource): FluxReference[] {
  return FluxReference.dependenciesOf(dependent).filter(
    (entry) => entry.name != "" && entry.node.get("readyExpr").isEmpty(),
  );
}

/** Namespaces count as written: taking a missing one for any would join objects that have only a name in common. */
export class DependencyGraph {
  private readonly vertices: Map<string, Vertex> = new Map<string, Vertex>();
  private readonly withVariants: Set<Component> = new Set<Component>();

  /** The graph spans the objects of `member`'s kind and set. It is built once. */
  static around(member: Resource, report: Report): DependencyGraph {
    const key = `flux-dependency-cycle ${member.kind} ${member.set}`;
    const known = report.memo.recall<DependencyGraph>(key);
    if (known !== null) return known;
    const graph = new DependencyGraph();
    graph.build(member.qualifiedKind, report);
    return report.memo.remember<DependencyGraph>(key, graph);
  }

  find(namespace: string, name: string): Vertex | null {
    const key = `${namespace}/${name}`;
    return this.vertices.has(key) ? this.vertices.get(key) : null;
  }

  /** This says whether a member is written more than once, so that the edges may come from different clusters. */
  hasVariants(component: Component): bool {
    return this.withVariants.has(component);
  }

  private build(kind: string, report: Report): void {
    const seen = new Set<Vertex>();
    const repeated: Vertex[] = [];
    const all = report.others.all(kind, ANY_NAMESPACE);
    for (let resource = all.next(); resource !== null; resource = all.next()) {
      const vertex = this.vertex(resource.namespace, resource.name);
      if (seen.has(vertex)) repeated.push(vertex);
      seen.add(vertex);
      const waits = waitsOf(resource);
      for (let i = 0; i < waits.length; i++) vertex.edges.push(this.vertex(waits[i].namespace, waits[i].name));
    }
    findComponents(this.vertices.values());
    for (let i = 0; i < repeated.length; i++) this.withVariants.add(repeated[i].component!);
  }

  private vertex(namespace: string, name: string): Vertex {
    const key = `${namespace}/${name}`;
    if (!this.vertices.has(key)) this.vertices.set(key, new Vertex(spell(namespace != "" ? key : name)));
    return this.vertices.get(key);
  }
}
