/** This file finds the cycles of a directed graph, in linear time and without recursion. */

/** A search for one cycle's members gives up after this many edges, so that a huge cycle stays linear. */
const SEARCH_BUDGET = 256;

export class Vertex {
  edges: Vertex[] = [];
  /** The vertices that can all reach each other share this. */
  component: Component | null = null;
  order: i32 = -1;
  lowestReached: i32 = 0;
  nextEdge: i32 = 0;

  constructor(readonly label: string) {}
}

export class Component {
  size: i32 = 0;
}

/** This is Tarjan's algorithm. Afterwards a vertex has only the edges that lie on a cycle. */
export function findComponents(vertices: Vertex[]): void {
  const path: Vertex[] = [];
  const unassigned: Vertex[] = [];
  let visited = 0;
  for (let i = 0; i < vertices.length; i++) {
    if (vertices[i].order < 0) path.push(vertices[i]);
    while (path.length > 0) {
      const vertex = path[path.length - 1];
      if (vertex.order < 0) {
        vertex.order = visited;
        vertex.lowestReached = visited++;
        unassigned.push(vertex);
      }
      if (vertex.nextEdge == vertex.edges.length) {
        if (path.pop().lowestReached == vertex.order) closeComponent(vertex, unassigned);
        continue;
      }
      const target = vertex.edges[vertex.nextEdge];
      if (target.order < 0) {
        path.push(target);
        continue;
      }
      if (target.component === null) vertex.lowestReached = min(vertex.lowestReached, target.lowestReached);
      vertex.nextEdge++;
    }
  }
  for (let i = 0; i < vertices.length; i++) dropOutwardEdges(vertices[i]);
}

function closeComponent(root: Vertex, unassigned: Vertex[]): void {
  const component = new Component();
  while (root.component === null) {
    unassigned.pop().component = component;
    component.size++;
  }
}

function dropOutwardEdges(vertex: Vertex): void {
  const edges = vertex.edges;
  vertex.edges = [];
  for (let i = 0; i < edges.length; i++) {
    if (edges[i].component === vertex.component) vertex.edges.push(edges[i]);
  }
}

/** This gives the shortest path between two vertices of a component, with both ends; empty if it is too long to search for. */
export function shortestPath(from: Vertex, to: Vertex): Vertex[] {
  const cameFrom = new Map<Vertex, Vertex>();
  const queue = [from];
  let budget = SEARCH_BUDGET;
  for (let i = 0; i < queue.length; i++) {
    const vertex = queue[i];
    if (vertex === to) {
      const path = [to];
      for (let step = to; step !== from; step = cameFrom.get(step)) path.push(cameFrom.get(step));
      return path.reverse();
    }
    for (let j = 0; j < vertex.edges.length && budget-- > 0; j++) {
      if (cameFrom.has(vertex.edges[j])) continue;
      cameFrom.set(vertex.edges[j], vertex);
      queue.push(vertex.edges[j]);
    }
  }
  return [];
}
