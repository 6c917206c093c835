import type { HostCall } from "./wapc.ts";

/** The keys are `namespace/operation`. Each route takes the guest's JSON, and gives the value to answer with. */
export type Routes = Record<string, (payload: string) => unknown>;

/** Answers the calls that `routes` has, and leaves the rest to `otherwise`. */
export function routed(routes: Routes, otherwise: HostCall): HostCall {
  return (namespace, operation, payload) => {
    const route = routes[`${namespace}/${operation}`];
    return route ? JSON.stringify(route(payload)) : otherwise(namespace, operation, payload);
  };
}
