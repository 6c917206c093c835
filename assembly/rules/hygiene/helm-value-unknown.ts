/**
 * Finds keys in a release's values that the chart lacks, beside a nearly equal key that it has.
 *
 * Helm takes any key without a word, so a misspelt one leaves the chart's default in force. Many charts
 * also take keys that they do not list, and therefore only a likely slip is reported: other letter case
 * or separators, or one wrong letter in a long word. The names of labels, annotations, variables and
 * files are the user's to choose, and are skipped.
 *
 * The rule speaks only of a release whose chart could be rendered.
 *
 * @severity warning
 * @kinds any
 * @scope files
 * @mend Rename the key as the finding says.
 * @exempt When the chart reads the key although it does not list it.
 */
import { lastNodeOn } from "../../document/path";
import { keyOf } from "../../document/repeated";
import { isSlipFor } from "../../rule-helpers/key-slips";
import { consistsOf, isAlphanumeric, lowerCase, Node, quote, Report, Resource, upperCase } from "../../sdk";
import { MINUS, UNDERSCORE } from "../../text/ascii";

const LONGEST_KEY = 64;
/** Below a key with such an ending, the user chooses the names. */
const FREE_MAPS: StaticArray<string> = ["labels", "annotations", "selector", "env", "envs", "vars", "files"];

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  if (delivery === null) return;
  const charts = delivery.facts.get("knownValues").items();
  for (let i = 0; i < charts.length; i++) {
    if (!isMeant(resource, charts[i].get("object"))) continue;
    const pointer = charts[i].get("path").text;
    const values = lastNodeOn(resource.root, pointer);
    if (values.pointer == pointer) checkLevel(values, charts[i].get("keys"), report);
  }
}

function isMeant(resource: Resource, object: Node): bool {
  return (
    !object.exists() ||
    (object.get("kind").is(resource.kind) &&
      object.get("name").is(resource.name) &&
      object.get("namespace").text == resource.namespace)
  );
}

function checkLevel(values: Node, known: Node, report: Report): void {
  const entries = known.size > 0 ? values.entries() : ([] as Node[]);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (known.has(entry.key)) {
      if (!isFreeMap(entry.key)) checkLevel(entry, known.get(entry.key), report);
      continue;
    }
    const meant = entry.exists() && isFieldName(entry.key) ? meantBy(entry.key, values, known) : "";
    if (meant == "") continue;
    report
      .add(keyOf(entry), `the chart has no value ${quote(entry.key)} here; did you mean ${quote(meant)}?`)
      .help(`rename it to ${meant}`)
      .identifiedBy();
  }
}

function isFreeMap(key: string): bool {
  for (let i = 0; i < FREE_MAPS.length; i++) {
    if (lowerCase(key).endsWith(FREE_MAPS[i])) return true;
  }
  return false;
}

/** The name of a file, a host or an environment variable is none. */
function isFieldName(key: string): bool {
  const isWordy = consistsOf(key, (code) => isAlphanumeric(code) || code == MINUS || code == UNDERSCORE);
  return isWordy && key.length <= LONGEST_KEY && upperCase(key) != key;
}

/** Whoever sets both keys means two things. */
function meantBy(typed: string, values: Node, known: Node): string {
  for (let candidate = known.firstChild; candidate !== null; candidate = candidate!.next) {
    const key = candidate.key;
    if (isFieldName(key) && isSlipFor(typed, key) && !values.get(key).isWritten()) return key;
  }
  return "";
}
