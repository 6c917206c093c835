/**
 * Finds objects whose kind has no schema to check them against.
 *
 * A misspelt field in such an object passes unnoticed, and so does a misspelt custom API group.
 * `--require-schemas` makes this rule an error. Without it, the summary counts these kinds.
 *
 * @severity off unless named
 * @kinds any
 * @scope files
 * @yields-to schema-violation
 * @mend Give the kind's CRD with `--crd` or the setting `crds`, or keep it among the files that you check. `--schema-location` and `--allow-remote` find a JSON Schema for it.
 * @exempt For kinds that have no CRD, such as those of an aggregated API server.
 */
import { hasDefinition } from "../../crd/check";
import { hasJsonSchema } from "../../crd/json-schema";
import { hasBuiltInSchema } from "../../schema/built-in";
import { quote, Report, Resource, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  if (hasBuiltInSchema(resource) || hasDefinition(resource) || hasJsonSchema(resource)) return;

  report
    .add(resource.root.get("kind"), `there is no schema for ${spell(resource.kind)} in ${quote(resource.apiVersion)}`)
    .help("give its CRD with --crd");
}
