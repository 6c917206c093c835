import { Node } from "../sdk";

/** This gives the value of `replicas` or `minReplicas`: 1 if it is unset, and -1 if it is no whole number. */
export function replicaCount(field: Node): i64 {
  return field.exists() ? field.integerOr(-1) : 1;
}
