/**
 * Finds variables for which Flux's `postBuild` has no value.
 *
 * From version 2.9 on, Flux fails the whole Kustomization for one such variable. Earlier versions put
 * nothing in its place, so that a host, a size or a line of a script silently loses a part.
 *
 * The rule speaks only where all of `substitute` and `substituteFrom` is known, and the variable has no
 * default. It leaves out the name of a variable that may be a piece of a password.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @mend Define the variable, correct its name, or give it a default as in `${NAME:=value}`. Where the text is
 * meant for a shell or a dashboard, write `$${NAME}`, or give the object the annotation
 * `kustomize.toolkit.fluxcd.io/substitute: disabled`.
 * @exempt When an earlier Flux is meant to leave the place empty. If the cluster supplies the value, give it
 * under the setting `variables`.
 */
import { lastNodeOn } from "../../document/path";
import { keyOf } from "../../document/repeated";
import { isInSecret, isNamedAsCredential } from "../../kubernetes/secrets";
import { isVariable } from "../../kubernetes/substitution";
import { isUpper, Node, namesSecret, quote, Report, Resource, upperCase } from "../../sdk";

const OUTCOME = "so Flux 2.9 fails the build, and earlier versions put nothing there";

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  // The pointers lead into the Template, and not into each of its objects.
  if (delivery === null || resource.template !== null) return;
  const variables = delivery.facts.get("undefinedVariables").items();
  for (let i = 0; i < variables.length; i++) {
    const name = variables[i].get("name").text;
    const paths = variables[i].get("paths").strings();
    for (let j = 0; j < paths.length; j++)
      reportAt(placeOf(resource.root, paths[j], name), name, variables[i].get("nearest").text, report);
  }
}

function reportAt(node: Node, name: string, nearest: string, report: Report): void {
  if (mayBePieceOfSecret(node, name)) {
    report
      .add(node, `the value holds a variable that is not defined, ${OUTCOME}`)
      .help(`define it in postBuild, or write ${"$${"}NAME} to keep the text`)
      .identifiedBy();
    return;
  }
  const variable = "${" + name + "}";
  const remedy =
    nearest != "" ? `use ${quote(nearest)} if you meant that, define it in postBuild` : "define it in postBuild";
  const finding = report
    .add(node, `the variable ${quote(name)} is not defined, ${OUTCOME}`)
    .help(`${remedy}, or write ${"$" + variable} to keep the text`)
    .identifiedBy(name);
  finding.harmlessText = variable;
}

/** A generated password may happen to hold `${`, and then the name is a piece of it. */
function mayBePieceOfSecret(node: Node, name: string): bool {
  const isConventional = name.length > 3 && isUpper(name.charCodeAt(0)) && upperCase(name) == name;
  if (isConventional || isVariable(node.text) || node.parent === null) return false;
  if (isInSecret(node) || (node.key == "value" && namesSecret(node.parent!.get("name").text))) return true;
  return isNamedAsCredential(node);
}

/** This gives the value or the key that holds the variable, or else the last node on the way that the object has. */
function placeOf(root: Node, pointer: string, name: string): Node {
  const node = lastNodeOn(root, pointer);
  const isInKey = node.parent !== null && node.key.includes("${") && node.key.includes(name);
  return isInKey && !node.text.includes("${" + name) ? keyOf(node) : node;
}
