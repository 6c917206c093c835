/** Reads an object's status. A custom resource may hold anything there, so no read trusts a type. */
import { listAt, valueAt } from "../../util/values.ts";

const LONGEST_EXPLANATION = 300;

/** Finds the condition of this type, if it has this status or none is asked for. */
export function condition(object: unknown, type: string, status?: "True" | "False"): unknown {
  return listAt(object, "status.conditions").find(
    (entry) => valueAt(entry, "type") === type && (!status || valueAt(entry, "status") === status),
  );
}

/** Joins the `reason` and `message` of a condition or a status. `otherwise` is for one that has neither. */
export function explanation(source: unknown, otherwise: string): string {
  const words = ["reason", "message"]
    .map((key) => valueAt(source, key))
    .filter((text) => text && typeof text === "string");
  const text = words.join(": ").trim() || otherwise;
  return text.length > LONGEST_EXPLANATION ? `${text.slice(0, LONGEST_EXPLANATION)}…` : text;
}
