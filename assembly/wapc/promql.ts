import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { callHost } from "./host-call";

/** This gives the `reason`, `line` and `column` if it is certain that Prometheus refuses the query. Needs `@scope files`. */
export function faultInQuery(query: string): Node {
  return callHost("wardpack", "promql", "check", new JsonWriter().open("{").key("query").string(query).close("}"))
    .value;
}
