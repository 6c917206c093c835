/** Reads a label selector, which chooses among clusters or among sets of parameters. */

import type { SourceNode } from "../../../document/node.ts";
import { fieldsOf } from "../../../render/derived.ts";
import { wrongGenerator } from "./parameters.ts";

export interface Requirement {
  key: string;
  accepts(value: string | undefined): boolean;
}

function requirementOf(expression: SourceNode): Requirement {
  const operator = expression.get("operator");
  const values = expression.select("values[]").map(({ value }) => String(value));
  const takesValues = ["In", "NotIn"].includes(operator.text);
  if (!takesValues && !["Exists", "DoesNotExist"].includes(operator.text))
    throw wrongGenerator(operator, "a selector's operator is In, NotIn, Exists or DoesNotExist");
  if (takesValues !== values.length > 0)
    throw wrongGenerator(operator, `the operator ${operator.text} ${takesValues ? "needs" : "takes no"} values`);
  const isNegated = operator.text.includes("Not");
  return {
    key: expression.get("key").text,
    accepts: (value) => isNegated !== (value !== undefined && (!takesValues || values.includes(value))),
  };
}

export function requirementsOf(selector: SourceNode): Requirement[] {
  const labels = Object.entries(fieldsOf(selector.get("matchLabels")));
  return [
    ...labels.map(([key, { value }]) => ({ key, accepts: (own?: string) => own === String(value ?? "") })),
    ...selector.get("matchExpressions").items().map(requirementOf),
  ];
}

export function meets(requirements: Requirement[], labels: Record<string, unknown>): boolean {
  return requirements.every(({ key, accepts }) =>
    accepts(Object.hasOwn(labels, key) ? String(labels[key]) : undefined),
  );
}
