/** Answers the question of assembly/wapc/promql.ts. The parser is not loaded until it is needed. */

export function promqlRoutes(promql: () => typeof import("./check.ts")): Record<string, (payload: string) => unknown> {
  return { "promql/check": (payload) => promql().faultInQuery(JSON.parse(payload).query) ?? null };
}
