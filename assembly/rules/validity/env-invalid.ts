/**
 * Finds environment variables with a name, or a source, that the API server rejects.
 *
 * A variable has a `value` or one source under `valueFrom`, and only some of a pod's fields can be a
 * source. A name cannot hold `=`. Before Kubernetes 1.32 it is limited to letters, digits, `-`, `_`
 * and `.`, and cannot start with a digit.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Keep either `value` or `valueFrom`. Write `NAME=value` as the two fields `name` and `value`.
 * @exempt When a later step, such as a patch or a mutating webhook, completes the variable.
 */

import { couldBecome, literalsOf } from "../../kubernetes/substitution";
import { checkDownwardSources } from "../../rule-helpers/validity/downward";
import { Fields } from "../../rule-helpers/validity/fields";
import { isKeyLike, isPrintableAscii, Syntax } from "../../rule-helpers/validity/syntax";
import { isDigit, Node, Report, Resource } from "../../sdk";

const FIELD_PATHS =
  "metadata.name metadata.namespace metadata.uid spec.nodeName spec.serviceAccountName status.hostIP status.hostIPs status.podIP status.podIPs";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const variables = object.containers.at("env[]");
  variables.mustHave("name");
  variables.mustHaveAtMostOne("value|valueFrom");

  const sources = variables.where("value", "unset").at("valueFrom");
  sources.mustHaveExactlyOne("fieldRef|resourceFieldRef|configMapKeyRef|secretKeyRef|fileKeyRef");
  // The server still takes the old name of spec.nodeName.
  checkDownwardSources(
    sources.filter((source) => !source.get("fieldRef", "fieldPath").is("spec.host")),
    FIELD_PATHS,
  );
  const keyed = sources.at("configMapKeyRef|secretKeyRef");
  keyed.mustHave("name key");
  keyed.at("key").mustBe(Syntax.DataKey);

  const imports = object.containers.at("envFrom[]");
  imports.mustHaveExactlyOne("configMapRef|secretRef");
  imports.at("configMapRef|secretRef").mustHave("name");

  const names = variables.at("name").and(imports.at("prefix")).nodes;
  for (let i = 0; i < names.length; i++) checkName(names[i], object);
}

function checkName(node: Node, object: Fields): void {
  const name = node.text;
  if (name == "") return;
  const isName = object.minor >= 32 ? isPrintableAscii : isOldName;
  // What follows the sign is a value, and may be secret.
  if (name.includes("=")) {
    const couldBeMended = !literalsOf(name).join("").includes("=");
    object.faultUnshown(node, 'holds "="', "give the name and the value in separate fields", couldBeMended);
  } else if (!isName(name)) {
    const help = "use letters, digits and _, and start with a letter";
    object.faultUnshown(node, "is no name for a variable", help, couldBecome(name, "A", isName));
  }
}

function isOldName(name: string): bool {
  return isKeyLike(name) && !isDigit(name.charCodeAt(0));
}
