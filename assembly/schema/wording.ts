/**
 * This file holds findings that read the same whether the schema is built in or comes from a CRD. None shows a value
 * that may be secret.
 */
import { parseJson } from "../document/json-reader";
import { Node } from "../document/node";
import { Patch } from "../document/patch";
import { isKeyStandIn } from "../document/repeated";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { shownKey } from "../kubernetes/secrets";
import { couldBecome, couldBecomeOneOf, isVariable } from "../kubernetes/substitution";
import { byteAt, GREATER, PIPE } from "../text/ascii";
import { suggestion } from "../text/nearest";
import { inWords, spell } from "../text/strings";
import { quotingFix, unquotingFix } from "./fixes";
import { Form } from "./table";

const MOST_LISTED_VALUES = 8;

/** This says how a message names a node. */
export function placeOf(node: Node): string {
  if (node.parent === null) return "the object";
  let path = "";
  let isPlain = true;
  for (let step: Node = node; step.parent !== null; step = step.parent!) {
    const key = shownKey(step);
    const parent = step.parent!;
    isPlain = isPlain && spell(key) == key;
    path = (parent.isList() ? `[${key}]` : parent.parent === null ? key : `.${key}`) + path;
  }
  // `spell` would cut a long path, and only an odd key needs its quotes.
  return isPlain ? path : spell(path);
}

/** This gives `in spec.ports[0]`, for the map that holds `entry`. */
export function whereIs(entry: Node): string {
  const parent = entry.parent!;
  return parent.parent === null ? "at the top level" : `in ${placeOf(parent)}`;
}

/** The words can follow "must be". */
export function nounOfForm(form: Form): string {
  if (form == Form.Struct || form == Form.Map) return "a map";
  if (form == Form.List) return "a list";
  if (form == Form.Boolean) return "true or false";
  if (form == Form.Int32 || form == Form.Int64) return "a whole number";
  if (form == Form.Number) return "a number";
  if (form == Form.IntOrString) return "a whole number or a string";
  if (form == Form.Quantity) return "a quantity such as 500m or 2Gi";
  if (form == Form.Bytes) return "a string in base64";
  if (form == Form.Time || form == Form.MicroTime) return "a timestamp";
  return form == Form.Enum ? "a word" : "a string";
}

function typeOf(node: Node): string {
  if (node.isBool()) return "a boolean";
  if (node.isNumber()) return node.isInteger() ? "a number" : "a fraction";
  return node.isString() ? "a string" : node.shown;
}

/** Text beside a variable can be part of a number, but of no list, map or boolean. Nor can a block scalar. */
function couldHaveType(node: Node, wanted: Form): bool {
  const text = node.text;
  if (wanted == Form.Number) return couldBecome(text, "1", (filled) => parseJson(filled).isNumber());
  if (wanted == Form.Int32 || wanted == Form.Int64)
    return couldBecome(text, "1", (filled) => parseJson(filled).isInteger());
  if (wanted == Form.Boolean) return couldBecomeOneOf(text, ["true", "false"]);
  return isVariable(text) && byteAt(node.start) != PIPE && byteAt(node.start) != GREATER;
}

/** This lets a finding account for the absence of its key from the maps around the entry, and from those one level deeper. */
export function explainAsMisindented(finding: Finding, entry: Node): Finding {
  const key = entry.key;
  for (let above = entry.parent!.parent; above !== null; above = above!.parent) finding.explaining(above.get(key));
  // Only unknown fields look deeper, since their number is capped.
  for (
    let beside = isKeyStandIn(finding.node) ? entry.parent!.firstChild : null;
    beside !== null;
    beside = beside!.next
  ) {
    const maps = beside.isList() ? beside.items() : [beside];
    for (let i = 0; i < maps.length; i++) {
      if ((maps[i].isMap() || !maps[i].exists()) && !maps[i].has(key)) finding.explaining(maps[i].get(key));
    }
  }
  return finding;
}

function helpFor(node: Node, wanted: Form): string {
  if (wanted == Form.String && node.isBool())
    return "put it in quotes; YAML also reads yes, no, on and off as booleans";
  if (wanted == Form.String && node.isNumber()) return "put it in quotes";
  if (wanted == Form.String && node.isMap()) return 'write a string, in quotes if it holds ": "';
  if (wanted == Form.List) return 'start each item with "- "';
  if ((wanted == Form.Struct || wanted == Form.Map) && node.isList()) return 'write its fields without "- "';
  return `write ${nounOfForm(wanted)}`;
}

/** `isMapValue` says that any key is allowed there, so that a block which is indented too far shows only by its type. */
export function reportWrongType(report: Report, node: Node, wanted: Form, isMapValue: bool): Finding {
  const found = typeOf(node);
  const finding = report
    .add(node, `${placeOf(node)} must be ${nounOfForm(wanted)}, not ${found}`)
    .help(helpFor(node, wanted));
  // A value in the wrong place may be anything, so no baseline is to store it.
  finding.identifiedBy();
  if (isMapValue && node.size > 0) explainAsMisindented(finding, node);
  let patch: Patch | null = null;
  if (wanted == Form.String) patch = quotingFix(node);
  else if (wanted == Form.Boolean || wanted == Form.Int32 || wanted == Form.Int64 || wanted == Form.Number) {
    patch = unquotingFix(node, wanted == Form.Boolean);
    if (patch !== null) finding.help("remove the quotes");
  }
  return patch !== null ? finding.safeFix(patch) : finding.allowingForVariables(couldHaveType(node, wanted));
}

export function reportBadChoice(report: Report, node: Node, choices: string[]): Finding {
  const listed = choices.length <= MOST_LISTED_VALUES ? inWords(choices, "or") : `a value such as ${choices[0]}`;
  const message = `${placeOf(node)} cannot be ${node.shown}${suggestion(node.text, choices, "")}`;
  const couldBeMended = couldBecomeOneOf(node.text, choices) || isVariable(node.text);
  return report.add(node, message).help(`use ${listed}`).allowingForVariables(couldBeMended);
}

export function reportMissingField(report: Report, node: Node): Finding {
  return report
    .add(node, `${placeOf(node)} is required${node.exists() ? ", and cannot be empty" : ""}`)
    .help(`set ${spell(node.key)}`)
    .explaining(node);
}
