/** Answers the question of assembly/wapc/promql.ts. The parser is not loaded until it is needed. */
import { remembering } from "../util/once.ts";

export function promqlRoutes(promql: () => typeof import("./check.ts")): Record<string, (payload: string) => unknown> {
  // Each cluster or overlay of a repository asks about the same queries.
  return { "promql/check": remembering((payload: string) => promql().faultInQuery(JSON.parse(payload).query) ?? null) };
}
