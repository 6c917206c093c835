/** No scaffolded policy judges these. */
export const SYSTEM_NAMESPACES: string[] = ["kube-system", "kube-public", "kube-node-lease"];
