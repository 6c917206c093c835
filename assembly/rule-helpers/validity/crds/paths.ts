import { Schema } from "../../../crd/schema";
import { skipWhile } from "../../../sdk";
import { isAnyOf } from "../syntax";

/** This gives the schema at a path such as `.spec['a.b']`, which does not exist if the path leads nowhere. */
export function schemaAt(root: Schema, path: string): Schema {
  let schema = root;
  for (let at = 0; at < path.length; ) {
    const isQuoted = path.startsWith("['", at);
    const end = isQuoted ? path.indexOf("']", at + 2) : skipWhile(path, at + 1, (code) => !isAnyOf(code, ".[]"));
    if (end < 0 || (!isQuoted && (path.charAt(at) != "." || end == at + 1))) return Schema.of(root.get(""));
    const key = path.substring(at + (isQuoted ? 2 : 1), end);
    schema = schema.field(isQuoted ? key.replaceAll("\\'", "'").replaceAll("\\\\", "\\") : key);
    at = isQuoted ? end + 2 : end;
  }
  return schema;
}
