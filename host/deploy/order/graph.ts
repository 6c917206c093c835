/** Finds topological layers and cycles, in linear time and without recursion, since chains can be long. */

/** A graph maps each node to those that must come before it. */
export type Graph<Node> = ReadonlyMap<Node, readonly Node[]>;

/** Each node is in the earliest layer that it can be. Nodes on or behind a cycle are in none. */
export function layersOf<Node>(graph: Graph<Node>): Node[][] {
  const waiting = new Map([...graph].map(([node, needs]) => [node, { count: needs.length, dependants: [] as Node[] }]));
  for (const [node, needs] of graph) {
    for (const need of needs) waiting.get(need)?.dependants.push(node);
  }
  const isFreed = (node: Node): boolean => {
    const state = waiting.get(node);
    return state !== undefined && --state.count === 0;
  };
  const layers: Node[][] = [];
  let layer = [...graph.keys()].filter((node) => graph.get(node)?.length === 0);
  while (layer.length > 0) {
    layers.push(layer);
    layer = layer.flatMap((node) => waiting.get(node)?.dependants.filter(isFreed) ?? []);
  }
  return layers;
}

interface SearchState<Node> {
  node: Node;
  /** `place` is its index among the open nodes, and `lowest` is the lowest index that it leads back to. */
  place: number;
  lowest: number;
  needsFollowed: number;
  isOpen: boolean;
}

/** Finds the groups of nodes that all lead to each other: Tarjan's strongly connected components. */
export function cyclesOf<Node>(graph: Graph<Node>): Node[][] {
  const cycles: Node[][] = [];
  const visits = new Map<Node, SearchState<Node>>();
  const open: SearchState<Node>[] = [];
  const path: SearchState<Node>[] = [];
  const enter = (node: Node): void => {
    const visit = { node, place: open.length, lowest: open.length, needsFollowed: 0, isOpen: true };
    visits.set(node, visit);
    open.push(visit);
    path.push(visit);
  };
  const leave = (visit: SearchState<Node>): void => {
    path.pop();
    const caller = path.at(-1);
    if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
    if (visit.lowest < visit.place) return;
    const members = open.splice(visit.place);
    for (const member of members) member.isOpen = false;
    if (members.length > 1 || graph.get(visit.node)?.includes(visit.node)) cycles.push(members.map(({ node }) => node));
  };

  for (const root of graph.keys()) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const need = graph.get(visit.node)?.[visit.needsFollowed++];
      const earlier = need === undefined ? undefined : visits.get(need);
      if (need === undefined) leave(visit);
      else if (!earlier) enter(need);
      else if (earlier.isOpen) visit.lowest = Math.min(visit.lowest, earlier.place);
    }
  }
  return cycles;
}
