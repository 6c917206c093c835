/** Findings that read the same whether the schema is built in or comes from a CRD. None shows a value that may be secret. */
import { parseJson } from "../document/json-reader";
import { Node } from "../document/node";
import { Patch } from "../document/patch";
import { keyOf } from "../document/repeated";
import { Finding } from "../engine/finding";
import { Report } from "../engine/report";
import { shownKey } from "../files/secrets";
import { allowingForVariables, couldBecome, couldBecomeOneOf, isVariable } from "../kubernetes/substitution";
import { byteAt, GREATER, PIPE } from "../text/ascii";
import { nearest, suggestion } from "../text/nearest";
import { inWords, quote, spell } from "../text/strings";
import { quotingFix, unquotingFix } from "./fixes";

export const A_STRING = "a string";
export const A_BOOLEAN = "true or false";
export const A_WHOLE_NUMBER = "a whole number";
export const A_NUMBER = "a number";
export const A_LIST = "a list";
export const A_MAP = "a map";
export const A_WHOLE_NUMBER_OR_STRING = "a whole number or a string";

const MOST_LISTED_VALUES = 8;

/** How a message names a node. */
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

/** `in spec.ports[0]`, for the map that holds `entry`. */
export function whereIs(entry: Node): string {
  const parent = entry.parent!;
  return parent.parent === null ? "at the top level" : `in ${placeOf(parent)}`;
}

function typeOf(node: Node): string {
  if (node.isBool()) return "a boolean";
  if (node.isNumber()) return node.isInteger() ? A_NUMBER : "a fraction";
  return node.isString() ? A_STRING : node.shown;
}

/** Text beside a variable can be part of a number, but of no list, map or boolean. Nor can a block scalar. */
function couldHaveType(node: Node, wanted: string): bool {
  const text = node.text;
  if (wanted == A_NUMBER) return couldBecome(text, "1", (filled) => parseJson(filled).isNumber());
  if (wanted == A_WHOLE_NUMBER) return couldBecome(text, "1", (filled) => parseJson(filled).isInteger());
  if (wanted == A_BOOLEAN) return couldBecomeOneOf(text, ["true", "false"]);
  return isVariable(text) && byteAt(node.start) != PIPE && byteAt(node.start) != GREATER;
}

/** `meant` is the field that it probably stands for, or "". */
export function reportMisspeltField(report: Report, entry: Node, meant: string): Finding {
  const message = `unknown field ${quote(entry.key)} ${whereIs(entry)}`;
  if (meant == "") return report.add(keyOf(entry), message).help("remove it, or check its spelling and indentation");
  return report
    .add(keyOf(entry), `${message}; did you mean ${quote(meant)}?`)
    .help(`rename it to ${spell(meant)}`)
    .explaining(entry.parent!.get(meant));
}

/** `known` are the fields that the map may have. */
export function reportUnknownField(report: Report, entry: Node, known: string[]): Finding {
  return reportMisspeltField(report, entry, nearest(entry.key, known));
}

function helpFor(node: Node, wanted: string): string {
  if (wanted == A_STRING && node.isBool()) return "put it in quotes; YAML also reads yes, no, on and off as booleans";
  if (wanted == A_STRING && node.isNumber()) return "put it in quotes";
  if (wanted == A_STRING && node.isMap()) return 'write a string, in quotes if it holds ": "';
  if (wanted == A_LIST) return 'start each item with "- "';
  if (wanted == A_MAP && node.isList()) return 'write its fields without "- "';
  return `write ${wanted}`;
}

/** `wanted` is one of the constants above, or other words that can follow "must be". */
export function reportWrongType(report: Report, node: Node, wanted: string): Finding {
  const found = typeOf(node);
  const finding = report.add(node, `${placeOf(node)} must be ${wanted}, not ${found}`).help(helpFor(node, wanted));
  // A value in the wrong place may be anything, so no baseline is to store it.
  finding.identifiedBy();
  let patch: Patch | null = null;
  if (wanted == A_STRING) patch = quotingFix(node);
  else if (wanted == A_BOOLEAN || wanted == A_WHOLE_NUMBER || wanted == A_NUMBER) {
    patch = unquotingFix(node, wanted == A_BOOLEAN);
    if (patch !== null) finding.help("remove the quotes");
  }
  return patch !== null ? finding.safeFix(patch) : allowingForVariables(finding, couldHaveType(node, wanted));
}

export function reportBadChoice(report: Report, node: Node, choices: string[]): Finding {
  const listed = choices.length <= MOST_LISTED_VALUES ? inWords(choices, "or") : `a value such as ${choices[0]}`;
  const message = `${placeOf(node)} cannot be ${node.shown}${suggestion(node.text, choices, "")}`;
  return allowingForVariables(
    report.add(node, message).help(`use ${listed}`),
    couldBecomeOneOf(node.text, choices) || isVariable(node.text),
  );
}

export function reportMissingField(report: Report, node: Node): Finding {
  return report
    .add(node, `${placeOf(node)} is required${node.exists() ? ", and cannot be empty" : ""}`)
    .help(`set ${spell(node.key)}`)
    .explaining(node);
}

/** Past this many in one object, unknown fields get no hints, which are costly. */
export const MOST_HINTS = 50;

export function misplacedMessage(entry: Node, destination: Node): string {
  return `unknown field ${quote(entry.key)} ${whereIs(entry)}; it belongs ${whereIs(destination)}`;
}
